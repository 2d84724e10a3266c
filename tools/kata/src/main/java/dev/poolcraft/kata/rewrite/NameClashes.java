package dev.poolcraft.kata.rewrite;

import com.github.javaparser.ast.body.MethodDeclaration;
import dev.poolcraft.kata.syntax.Calls;
import dev.poolcraft.kata.syntax.Imports;
import dev.poolcraft.kata.syntax.JavaFile;
import dev.poolcraft.kata.syntax.Member;
import dev.poolcraft.kata.syntax.Span;
import dev.poolcraft.kata.syntax.Tokens;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Changes the names in code that is about to join a learner's file, so that none of the learner's has to change. */
final class NameClashes {
    private NameClashes() {}

    /**
     * Numbers each of the origin's helpers, as in {@code wakeWaiters2}, whose name the learner uses for another method.
     * The helpers are the private methods that the starter lacks.
     */
    static JavaFile renameHelpers(JavaFile origin, JavaFile starter, JavaFile learner) {
        List<Member> helpers = helpersOf(origin, starter);
        Map<Member, Integer> numbers = new HashMap<>();
        while (true) {
            // Renaming one helper changes those that call it, which may then differ from the learner's copies too.
            JavaFile renamed = numbered(origin, numbers);
            Optional<Member> clashing = helpers.stream()
                    .filter(helper ->
                            clashes(renamed.members().get(origin.members().indexOf(helper)), learner))
                    .findFirst();
            if (clashing.isEmpty()) {
                return renamed;
            }
            helpers.stream()
                    .filter(helper -> helper.name().equals(clashing.get().name()))
                    .forEach(overload -> numbers.merge(overload, 2, (number, first) -> number + 1));
        }
    }

    private static List<Member> helpersOf(JavaFile origin, JavaFile starter) {
        return origin.members().stream()
                .filter(member ->
                        member.isPrivateMethod() && starter.versionOf(member).isEmpty())
                .toList();
    }

    private static JavaFile numbered(JavaFile file, Map<Member, Integer> numbers) {
        Map<Span, String> newNames = new HashMap<>();
        numbers.forEach((helper, number) -> {
            newNames.put(file.span(((MethodDeclaration) helper.node()).getName()), helper.name() + number);
            Calls.to(helper).forEach(call -> newNames.put(call, helper.name() + number));
        });
        return file.replacing(newNames);
    }

    private static boolean clashes(Member helper, JavaFile learner) {
        return learner.members().stream()
                .filter(other -> other.isMethod() && other.name().equals(helper.name()))
                .filter(other ->
                        other.parameterTypes().size() == helper.parameterTypes().size())
                .anyMatch(other -> other.key().equals(helper.key())
                        ? !Tokens.same(other.text(), helper.text())
                        : helper.file().versionOf(other).isEmpty());
    }

    /** Writes out in full each imported name that means something else in the learner's file, and drops its import. */
    static JavaFile qualifyImports(JavaFile origin, JavaFile learner) {
        JavaFile result = origin;
        for (String name : Imports.of(origin)) {
            String simpleName = Imports.simpleName(name);
            List<String> learners = Imports.of(learner);
            boolean importedFromElsewhere = !learners.contains(name)
                    && learners.stream()
                            .anyMatch(other -> Imports.simpleName(other).equals(simpleName));
            if (!simpleName.equals("*")
                    && (importedFromElsewhere || (learner.declares(simpleName) && !origin.declares(simpleName)))) {
                result = qualified(Imports.remove(result, name), name);
            }
        }
        return result;
    }

    private static JavaFile qualified(JavaFile file, String importedName) {
        Tokens tokens = Tokens.of(file.text());
        Map<Span, String> inFull = new HashMap<>();
        for (int i = 1; i < tokens.words().size(); i++) {
            if (tokens.words().get(i).equals(Imports.simpleName(importedName))
                    && !tokens.words().get(i - 1).matches("\\.|::")) {
                inFull.put(tokens.spans().get(i), Imports.qualifiedName(importedName));
            }
        }
        return file.replacing(inFull);
    }
}
