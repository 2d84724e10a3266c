package dev.poolcraft.kata.rewrite;

import dev.poolcraft.kata.course.UserError;
import dev.poolcraft.kata.syntax.Imports;
import dev.poolcraft.kata.syntax.JavaFile;
import dev.poolcraft.kata.syntax.Member;
import dev.poolcraft.kata.syntax.Span;
import dev.poolcraft.kata.syntax.Tokens;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Copies methods from one version of a file, the origin, into the learner's version, with whatever they need that the
 * learner's lacks: helpers, fields, nested classes and imports. All else in the learner's file stays as it is.
 */
final class MemberCopier {
    private final JavaFile origin;
    private final Deque<String> namesToLookUp = new ArrayDeque<>();
    private final Set<String> namesNeeded = new HashSet<>();
    private JavaFile target;

    private MemberCopier(JavaFile origin, JavaFile target) {
        this.origin = origin;
        this.target = target;
    }

    /** @param methods members of {@code origin} */
    static JavaFile copy(List<Member> methods, JavaFile origin, JavaFile target) {
        MemberCopier copier = new MemberCopier(origin, target);
        methods.forEach(copier::put);
        copier.addMissingMembers();
        copier.addMissingImports();
        return copier.target;
    }

    /** Adds one member of another version of the file, and nothing that it needs. */
    static JavaFile withMember(Member member, JavaFile target) {
        MemberCopier copier = new MemberCopier(member.file(), target);
        copier.insert(member);
        return copier.target;
    }

    private void put(Member method) {
        Optional<Member> old =
                target.versionOf(method).filter(member -> member.body().isPresent());
        if (old.isEmpty()) {
            insert(method);
            return;
        }
        need(method);
        if (Tokens.same(old.get().text(), method.text())) {
            return;
        }
        // A body needs its own parameter names and modifiers, so a header that the learner changed goes too.
        target = Tokens.same(header(old.get()), header(method))
                ? target.copying(origin, method.bodySpan(), old.get().bodySpan())
                : target.copying(origin, method.span(), old.get().span());
    }

    private static String header(Member method) {
        return method.headerSpan().of(method.file().text());
    }

    /** Puts the member after the nearest of the origin's earlier members that the learner's class has too. */
    private void insert(Member member) {
        if (member.owner().isEmpty()) {
            throw new UserError(target.name() + " no longer declares " + member.name()
                    + ". Rename it back, since the tests call it by that name.");
        }
        Optional<Member> owner = target.type(member.owner());
        if (owner.isEmpty()) {
            insert(origin.type(member.owner()).orElseThrow());
            return;
        }
        int offset = origin.members().stream()
                .takeWhile(other -> !other.equals(member))
                .filter(other ->
                        other.owner().equals(member.owner()) && !other.names().isEmpty())
                .flatMap(other -> target.versionOf(other).stream())
                .reduce((earlier, later) -> later)
                .map(Member::end)
                .orElseGet(owner.get()::startOfMembers);
        target = target.copying(origin, member.spanWithComments(), Span.at(offset));
        need(member);
    }

    private void need(Member member) {
        Tokens.of(member.text()).words().stream().filter(namesNeeded::add).forEach(namesToLookUp::add);
    }

    private void addMissingMembers() {
        while (!namesToLookUp.isEmpty()) {
            String name = namesToLookUp.remove();
            for (Member member : origin.members()) {
                if (member.names().contains(name) && !member.isConstructor() && isMissing(member)) {
                    insert(member);
                }
            }
        }
    }

    private boolean isMissing(Member member) {
        if (target.type(member.owner()).isEmpty()) {
            return false;
        }
        if (member.isMethod()) {
            return target.versionOf(member).isEmpty();
        }
        return target.members().stream()
                .filter(other -> !other.isMethod() && other.owner().equals(member.owner()))
                .noneMatch(other -> other.names().stream().anyMatch(member.names()::contains));
    }

    private void addMissingImports() {
        namesNeeded.retainAll(Imports.namesUsed(target));
        for (String name : Imports.of(origin)) {
            String simpleName = Imports.simpleName(name);
            String wildcard = name.substring(0, name.length() - simpleName.length()) + "*";
            if (namesNeeded.contains(simpleName)
                    && !simpleName.equals("*")
                    && !Imports.of(target).contains(wildcard)) {
                target = Imports.copy(name, origin, target);
            }
        }
    }
}
