package dev.poolcraft.mutants;

import com.github.javaparser.ParserConfiguration.LanguageLevel;
import com.github.javaparser.StaticJavaParser;
import com.github.javaparser.ast.CompilationUnit;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.MethodDeclaration;
import dev.poolcraft.kata.source.AnswerLines;
import dev.poolcraft.kata.source.SourceFile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/**
 * One {@link ConcurrencyOperator}'s change to a step's answer.
 *
 * @param name says where and what, with no line number, so that it outlasts edits elsewhere in the file
 */
record SourceMutant(String name, SourceFile changed) {
    /** All the mutants of the method within those lines. */
    static List<SourceMutant> in(AnswerLines lines) {
        // The operators write switch expressions, which this thread's parser would otherwise refuse.
        StaticJavaParser.getParserConfiguration().setLanguageLevel(LanguageLevel.JAVA_17);
        CompilationUnit original = lines.file().syntaxTree();
        List<Node> nodes = nodesWithin(lines, original);
        List<SourceMutant> mutants = new ArrayList<>();
        List<String> names = new ArrayList<>();
        for (ConcurrencyOperator operator : ConcurrencyOperator.values()) {
            CompilationUnit copy = original.clone();
            List<Node> targets = nodesWithin(lines, copy);
            for (int i = 0; i < nodes.size(); i++) {
                if (operator.apply(targets.get(i))) {
                    String name = nameOf(operator, nodes.get(i));
                    names.add(name);
                    int namesakes = Collections.frequency(names, name);
                    mutants.add(new SourceMutant(
                            namesakes == 1 ? name : name + " #" + namesakes,
                            lines.file().withText(copy.toString())));
                    copy = original.clone();
                    targets = nodesWithin(lines, copy);
                }
            }
        }
        return mutants;
    }

    private static List<Node> nodesWithin(AnswerLines lines, CompilationUnit unit) {
        return unit.findAll(MethodDeclaration.class).stream()
                .filter(method -> method.getName()
                        .getBegin()
                        .filter(name -> lines.first() <= name.line && name.line <= lines.last())
                        .isPresent())
                .flatMap(method -> method.getBody().stream())
                .flatMap(Node::stream)
                .toList();
    }

    private static String nameOf(ConcurrencyOperator operator, Node node) {
        return ConcurrencyOperator.methodOf(node).getNameAsString() + ", "
                + operator.name().toLowerCase(Locale.ROOT).replace('_', ' ') + ": "
                + node.toString().lines().findFirst().orElseThrow().replaceFirst(" \\{$|;$", "");
    }
}
