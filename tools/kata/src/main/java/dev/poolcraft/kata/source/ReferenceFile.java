package dev.poolcraft.kata.source;

import com.github.javaparser.ast.stmt.Statement;
import dev.poolcraft.kata.course.GapMethod;
import dev.poolcraft.kata.course.Step;
import dev.poolcraft.kata.course.UserError;
import dev.poolcraft.kata.syntax.Calls;
import dev.poolcraft.kata.syntax.Imports;
import dev.poolcraft.kata.syntax.JavaFile;
import dev.poolcraft.kata.syntax.Member;
import dev.poolcraft.kata.syntax.Span;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A finished file that has gaps, divided into what is given and what belongs to each step. */
public final class ReferenceFile {
    public static final String GAP_CLASS = "dev.poolcraft.testkit.Gap";

    private final JavaFile file;
    private final Map<Member, Step> gaps = new LinkedHashMap<>();
    private final Map<Member, Step> helpers = new LinkedHashMap<>();
    private final Map<Set<Step>, String> opened = new ConcurrentHashMap<>();

    ReferenceFile(SourceFile source) {
        file = new JavaFile("solutions/src/main/java/" + source.path(), source.text());
        for (Step step : source.kata().steps()) {
            for (GapMethod gap : step.gaps()) {
                if (source.holds(gap)) {
                    Step other = gaps.put(find(gap, step), step);
                    if (other != null) {
                        throw new UserError(gap + " is a gap of both " + other.id() + " and " + step.id() + ".");
                    }
                }
            }
        }
        assignHelpers();
    }

    private Member find(GapMethod gap, Step step) {
        List<Member> matches = file.matching(gap);
        if (matches.size() == 1) {
            return matches.get(0);
        }
        String candidates = file.members().stream()
                .filter(member -> member.body().isPresent() && (matches.isEmpty() || matches.contains(member)))
                .map(Member::key)
                .collect(Collectors.joining(", "));
        throw new UserError("Step " + step.id() + " has the gap " + gap + ", which matches " + matches.size()
                + " methods of " + file.name() + ". Name one of: " + candidates);
    }

    private void assignHelpers() {
        Map<Member, List<Span>> uses = new LinkedHashMap<>();
        file.members().stream()
                .filter(member -> member.isPrivateMethod() && !gaps.containsKey(member))
                .forEach(method -> uses.put(method, Calls.to(method)));
        for (Member method : uses.keySet()) {
            Set<Member> callers = outermostCallers(method, uses);
            if (callers.isEmpty() || !gaps.keySet().containsAll(callers)) {
                continue;
            }
            List<Step> steps = gaps.keySet().stream()
                    .filter(callers::contains)
                    .map(gaps::get)
                    .distinct()
                    .toList();
            if (steps.size() > 1) {
                throw new UserError(file.name() + ":" + method.line() + ": only gaps use " + method.signature()
                        + ", but they are gaps of steps "
                        + steps.stream().map(Step::id).collect(Collectors.joining(" and "))
                        + ". Make it a gap of the first, or make it given code by dropping 'private'.");
            }
            helpers.put(method, steps.get(0));
        }
    }

    /** The gaps and given members from which the method is reached, directly or through other private methods. */
    private Set<Member> outermostCallers(Member method, Map<Member, List<Span>> uses) {
        Set<Member> seen = new HashSet<>(Set.of(method));
        Set<Member> callers = new HashSet<>();
        Deque<Member> pending = new ArrayDeque<>(seen);
        while (!pending.isEmpty()) {
            Member member = pending.pop();
            List<Span> usesOfMember = uses.getOrDefault(member, List.of());
            if (usesOfMember.isEmpty()) {
                callers.add(member);
            }
            usesOfMember.stream().map(this::memberAround).filter(seen::add).forEach(pending::push);
        }
        return callers;
    }

    private Member memberAround(Span span) {
        return file.members().stream()
                .filter(member -> member.span().contains(span))
                .reduce((outer, inner) -> inner)
                .orElseThrow();
    }

    public JavaFile solved() {
        return file;
    }

    public Set<Member> helpers() {
        return helpers.keySet();
    }

    /** The step's gaps in this file, and their helpers. */
    Stream<Member> answerTo(Step step) {
        return Stream.concat(gaps.entrySet().stream(), helpers.entrySet().stream())
                .filter(entry -> entry.getValue().equals(step))
                .map(Map.Entry::getKey);
    }

    /** The text with those steps' gaps emptied, and their helpers and imports gone. */
    public String withOpen(Collection<Step> steps) {
        Set<Step> own = gaps.values().stream().filter(steps::contains).collect(Collectors.toSet());
        return own.isEmpty() ? file.text() : opened.computeIfAbsent(own, this::cut);
    }

    private String cut(Set<Step> open) {
        Map<Span, String> cuts = new HashMap<>();
        for (Step step : open) {
            answerTo(step).forEach(member -> {
                if (gaps.containsKey(member)) {
                    cuts.put(member.bodySpan(), file.withOwnLineEnds(openBody(member, step)));
                } else {
                    cuts.put(member.spanWithComments(), "");
                }
            });
        }
        JavaFile starter = Imports.add(file.replacing(cuts), GAP_CLASS);
        return Imports.removeOrphaned(file, starter, name -> true).text();
    }

    private String openBody(Member gap, Step step) {
        String newLine = "\n" + gap.indent() + Member.INDENT;
        // Without its this(...) or super(...) a constructor might not compile.
        String delegation = gap.body()
                .orElseThrow()
                .getStatements()
                .getFirst()
                .filter(Statement::isExplicitConstructorInvocationStmt)
                .map(call -> newLine + file.span(call).of(file.text()))
                .orElse("");
        return "{" + delegation + newLine + "throw " + marker(step) + ";\n" + gap.indent() + "}";
    }

    static String marker(Step step) {
        return "Gap.open(\"" + step.id() + "\")";
    }
}
