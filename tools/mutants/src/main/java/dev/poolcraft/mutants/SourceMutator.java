package dev.poolcraft.mutants;

import com.github.javaparser.ParserConfiguration.LanguageLevel;
import com.github.javaparser.StaticJavaParser;
import com.github.javaparser.ast.CompilationUnit;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.MethodDeclaration;
import dev.poolcraft.kata.engine.Engine;
import dev.poolcraft.kata.source.AnswerLines;
import dev.poolcraft.kata.source.Sources;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** Applies each {@link ConcurrencyOperator} wherever it fits in the reference. */
record SourceMutator(Engine engine, Sources reference) {

    /** All the mutants of the method within those lines. */
    List<Mutant> mutantsIn(AnswerLines lines) {
        // The operators write switch expressions, which this thread's parser would otherwise refuse.
        StaticJavaParser.getParserConfiguration().setLanguageLevel(LanguageLevel.JAVA_17);
        CompilationUnit original = lines.file().syntaxTree();
        List<Node> nodes = nodesWithin(lines, original);
        List<Mutant> mutants = new ArrayList<>();
        List<String> names = new ArrayList<>();
        for (ConcurrencyOperator operator : ConcurrencyOperator.values()) {
            CompilationUnit copy = original.clone();
            List<Node> targets = nodesWithin(lines, copy);
            for (int i = 0; i < nodes.size(); i++) {
                if (operator.apply(targets.get(i))) {
                    String name = nameOf(operator, nodes.get(i));
                    names.add(name);
                    int namesakes = Collections.frequency(names, name);
                    Sources changed = reference.with(lines.file().withText(copy.toString()));
                    mutants.add(new Mutant(
                            namesakes == 1 ? name : name + " #" + namesakes, check -> engine.run(changed, check)));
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

    /** Says where and what, with no line number, so that it outlasts edits elsewhere in the file. */
    private static String nameOf(ConcurrencyOperator operator, Node node) {
        return ConcurrencyOperator.methodOf(node).getNameAsString() + ", "
                + operator.name().toLowerCase(Locale.ROOT).replace('_', ' ') + ": "
                + node.toString().lines().findFirst().orElseThrow().replaceFirst(" \\{$|;$", "");
    }
}
