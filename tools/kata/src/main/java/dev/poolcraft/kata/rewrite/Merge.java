package dev.poolcraft.kata.rewrite;

import com.github.javaparser.ast.body.CallableDeclaration;
import com.github.javaparser.ast.body.Parameter;
import dev.poolcraft.kata.course.TextFiles;
import dev.poolcraft.kata.course.UserError;
import dev.poolcraft.kata.syntax.Imports;
import dev.poolcraft.kata.syntax.JavaFile;
import dev.poolcraft.kata.syntax.Member;
import dev.poolcraft.kata.syntax.Span;
import dev.poolcraft.kata.syntax.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * Brings the course's changes to a file into the learner's version of it. It is a three-way merge by member and not by
 * line, so that neither a formatter nor an edit next to a change causes a conflict. Whatever the learner wrote stays.
 */
public final class Merge {
    /** The merged text, and the members whose code both sides changed, which are kept as the learner has them. */
    public record Result(String text, List<String> kept) {}

    private final JavaFile base;
    private final JavaFile theirs;
    private JavaFile mine;
    private final List<String> kept = new ArrayList<>();

    private Merge(JavaFile base, JavaFile mine, JavaFile theirs) {
        this.base = base;
        this.mine = mine;
        this.theirs = theirs;
    }

    /**
     * Merges one file, which a message calls {@code name}.
     *
     * @param base the file as it was handed out
     * @param theirs the file as it is handed out now
     * @throws UserError if both have changed, and the learner's does not parse
     */
    public static Result of(String name, String base, String mine, String theirs) {
        if (TextFiles.sameLines(base, theirs) || TextFiles.sameLines(mine, theirs)) {
            return new Result(mine, List.of());
        }
        if (TextFiles.sameLines(base, mine)) {
            return new Result(theirs, List.of());
        }
        Merge merge = new Merge(new JavaFile(name, base), new JavaFile(name, mine), new JavaFile(name, theirs));
        merge.theirs.members().forEach(merge::take);
        merge.removeDropped();
        merge.mergeImports();
        return new Result(merge.mine.text(), merge.kept);
    }

    private void take(Member wanted) {
        Optional<Member> handedOut = base.versionOf(wanted);
        Optional<Member> own = mine.versionOf(wanted);
        if (own.isPresent()) {
            boolean merged = handedOut.isPresent()
                    ? takeChanges(handedOut.get(), own.get(), wanted)
                    : Tokens.same(own.get().text(), wanted.text());
            if (!merged) {
                kept.add(wanted.key());
            }
        } else if (handedOut.isEmpty() && mine.type(wanted.owner()).isPresent()) {
            mine = MemberCopier.withMember(wanted, mine);
        }
    }

    /** Merges a member's comments, header and body one by one. Returns false if the header or the body conflicts. */
    private boolean takeChanges(Member old, Member own, Member wanted) {
        takePart(old, wanted, Merge::comments);
        List<String> parameters = parameterNames(old);
        if (!parameters.equals(parameterNames(own)) || !parameters.equals(parameterNames(wanted))) {
            // A body is written against its parameters' names, so it cannot be merged apart from its header.
            return takePart(old, wanted, Member::span);
        }
        boolean header = takePart(old, wanted, Merge::header);
        boolean hasBody =
                Stream.of(old, own, wanted).allMatch(version -> version.body().isPresent());
        boolean body = !hasBody || takePart(old, wanted, Member::bodySpan);
        return header && body;
    }

    /** Returns false if both sides changed that part of the member, each in its own way. */
    private boolean takePart(Member old, Member wanted, Function<Member, Span> part) {
        Span place = part.apply(mine.versionOf(wanted).orElseThrow());
        String was = withoutLayout(part.apply(old).of(base.text()));
        String now = withoutLayout(part.apply(wanted).of(theirs.text()));
        String own = withoutLayout(place.of(mine.text()));
        if (now.equals(was) || now.equals(own)) {
            return true;
        }
        if (own.equals(was)) {
            mine = mine.copying(theirs, part.apply(wanted), place);
        }
        return own.equals(was);
    }

    private static String withoutLayout(String text) {
        return StringUtils.deleteWhitespace(text);
    }

    private static Span comments(Member member) {
        return new Span(member.spanWithComments().start(), member.span().start());
    }

    /** Up to its body or its first member. A field, or an abstract method, is all header. */
    private static Span header(Member member) {
        if (member.isType()) {
            return new Span(member.span().start(), member.startOfMembers());
        }
        return member.body().isPresent() ? member.headerSpan() : member.span();
    }

    private static List<String> parameterNames(Member member) {
        return member.node() instanceof CallableDeclaration<?> callable
                ? callable.getParameters().stream()
                        .map(Parameter::getNameAsString)
                        .toList()
                : List.of();
    }

    /** Removes what the course no longer has, unless the learner has changed it or still uses it. */
    private void removeDropped() {
        List<Member> dropped = new ArrayList<>(base.members().stream()
                .filter(old -> !old.owner().isEmpty() && theirs.versionOf(old).isEmpty())
                .filter(old ->
                        mine.versionOf(old).filter(own -> isUnchanged(old, own)).isPresent())
                .toList());
        // Whatever stays may need another of them in turn.
        boolean anyStays = true;
        while (anyStays) {
            Set<String> used = namesInLearnersCode(dropped);
            anyStays = dropped.removeIf(
                    old -> !old.isConstructor() && old.names().stream().anyMatch(used::contains));
        }
        for (Member old : dropped) {
            mine.versionOf(old).ifPresent(own -> mine = mine.replacing(own.spanWithComments(), ""));
        }
    }

    /** The names in all code that is neither today's given code nor about to be removed. */
    private Set<String> namesInLearnersCode(List<Member> dropped) {
        return mine.members().stream()
                .filter(own -> !own.isType()
                        && dropped.stream().noneMatch(old -> old.key().equals(own.key())))
                .filter(own -> theirs.versionOf(own)
                        .filter(given -> Tokens.same(given.text(), own.text()))
                        .isEmpty())
                .flatMap(own -> Tokens.of(own.text()).words().stream())
                .collect(Collectors.toSet());
    }

    private static boolean isUnchanged(Member old, Member own) {
        return withoutLayout(old.spanWithComments().of(old.file().text()))
                .equals(withoutLayout(own.spanWithComments().of(own.file().text())));
    }

    private void mergeImports() {
        Set<String> used = Imports.namesUsed(mine);
        Set<String> usedByCourse = Imports.namesUsed(theirs);
        for (String name : Imports.of(base)) {
            String simpleName = Imports.simpleName(name);
            // If the course still uses the name without this import, the class has moved.
            boolean needed = used.contains(simpleName) && !usedByCourse.contains(simpleName);
            if (!needed
                    && !Imports.of(theirs).contains(name)
                    && Imports.of(mine).contains(name)) {
                mine = Imports.remove(mine, name);
            }
        }
        for (String name : Imports.of(theirs)) {
            String simpleName = Imports.simpleName(name);
            boolean isMissing = used.contains(simpleName)
                    && Imports.of(mine).stream().map(Imports::simpleName).noneMatch(simpleName::equals);
            // There is no telling which names a wildcard stands for.
            if (isMissing || (simpleName.equals("*") && !Imports.of(base).contains(name))) {
                mine = Imports.add(mine, name);
            }
        }
    }
}
