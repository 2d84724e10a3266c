package dev.poolcraft.kata.rewrite;

import dev.poolcraft.kata.source.ReferenceFile;
import dev.poolcraft.kata.syntax.Calls;
import dev.poolcraft.kata.syntax.Imports;
import dev.poolcraft.kata.syntax.JavaFile;
import dev.poolcraft.kata.syntax.Member;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Clears away the course's own helpers and imports once the answer that used them has been replaced. Whatever the
 * learner wrote, changed or commented on stays, used or not.
 */
record UnusedHelpers(Collection<Member> courseHelpers, List<String> courseImports) {

    JavaFile clear(JavaFile before, JavaFile after) {
        JavaFile file = after;
        for (Optional<Member> orphan = orphan(before, file); orphan.isPresent(); orphan = orphan(before, file)) {
            file = file.replacing(orphan.get().spanWithComments(), "");
        }
        return Imports.removeOrphaned(
                before, file, name -> name.equals(ReferenceFile.GAP_CLASS) || courseImports.contains(name));
    }

    private Optional<Member> orphan(JavaFile before, JavaFile after) {
        return after.members().stream()
                .filter(member -> member.isPrivateMethod() && isCourseHelper(member) && !isUsed(member))
                .filter(member ->
                        before.versionOf(member).filter(UnusedHelpers::isUsed).isPresent())
                .findFirst();
    }

    private static boolean isUsed(Member method) {
        return !Calls.to(method).stream().allMatch(method.span()::contains);
    }

    private boolean isCourseHelper(Member method) {
        return courseHelpers.stream()
                .anyMatch(helper -> method.name().startsWith(helper.name())
                        && normalized(method).equals(normalized(helper)));
    }

    /** Code and comments, without white space and without the numbers that keep helpers' names apart. */
    private String normalized(Member method) {
        String helperNames = courseHelpers.stream().map(Member::name).collect(Collectors.joining("|"));
        return method.spanWithComments()
                .of(method.file().text())
                .replaceAll("\\b(" + helperNames + ")\\d+\\b", "$1")
                .replaceAll("\\s", "");
    }
}
