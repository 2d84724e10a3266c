package dev.poolcraft.race.report;

import dev.poolcraft.race.trace.Ending;
import dev.poolcraft.race.trace.Frame;
import dev.poolcraft.race.trace.RaceTrace;
import dev.poolcraft.race.trace.TraceEvent;
import dev.poolcraft.race.trace.TraceEvent.Kind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Puts a trace's rows in the order in which a report that is short of room should keep them. */
final class Ranking {

    // Added to the weight of a row's most telling event.
    private static final int ESSENTIAL = 100;
    private static final int BEST_OF_ITS_METHOD = 40;
    private static final int BEST_OF_ITS_TURN = 10;
    private static final int IN_FOCUS = 5;
    private static final int LINE_NOT_YET_QUOTED = 3;
    private static final int OWN_WRITE = 3;
    private static final int NEAR_A_PREEMPTION = 4;

    /** Later ones only repeat these, as when a thread loses one race after another. */
    private static final int MOST_PREEMPTIONS = 3;

    /** In rows. */
    private static final int LONGEST_FINALLY = 4;

    private static final int LAST_OWN_ROWS = 4;

    private final RaceTrace trace;
    private final List<Row> rows;
    private final boolean nothingInFocus;
    private final Map<Row, Integer> weights = new HashMap<>();
    private final Optional<Row> lastInterrupt;
    private int preemptions;

    private Ranking(RaceTrace trace, List<Row> rows) {
        this.trace = trace;
        this.rows = rows;
        this.lastInterrupt = LastInterrupt.of(trace, rows).map(LastInterrupt::row);
        this.nothingInFocus = rows.stream().noneMatch(row -> row.place.inFocus());
    }

    /** The most telling first. Rows that explain nothing, such as the later rounds of a loop, are left out. */
    static List<Row> rank(RaceTrace trace, List<Row> rows) {
        return new Ranking(trace, rows).rank();
    }

    private List<Row> rank() {
        Map<List<Object>, Integer> rounds = new HashMap<>();
        List<Row> candidates = new ArrayList<>();
        int relevant = rowsBeforeTheFailure();
        for (int i = 0; i < relevant; i++) {
            Row row = rows.get(i);
            if ((row.isClosingBrace() && !isAnEmptyMethod(row)) || onlyChecksAPromise(i) || returnsAgain(i)) {
                continue;
            }
            int weight = weigh(i);
            List<String> words = row.events.stream().map(TraceEvent::words).toList();
            // A row that repeats an earlier one is a later round of a loop.
            int round = rounds.merge(List.of(row.thread, row.place.fromOwnLine(), words), 1, Integer::sum);
            if (weight >= ESSENTIAL || (round <= 2 && weight > Weight.UNSHARED)) {
                weights.put(row, weight - (round - 1) * Weight.UNSHARED);
                candidates.add(row);
            }
        }
        LastWait.of(trace, rows)
                .ifPresent(wait -> wait.rows()
                        .forEach(row -> weights.computeIfPresent(row, (same, weight) -> weight + BEST_OF_ITS_TURN)));
        // The reader's last lines hold the decision that the promise then judged.
        List<Row> own = candidates.stream().filter(row -> row.place.inFocus()).toList();
        own.stream()
                .skip(Math.max(0, own.size() - LAST_OWN_ROWS))
                .forEach(row -> weights.merge(row, BEST_OF_ITS_TURN, Integer::sum));
        favourTheBestOfEachKind(candidates);
        return byWeight(candidates);
    }

    /** After a finally block, a method comes back to its return statement, which would look like a second one. */
    private boolean returnsAgain(int index) {
        Row row = rows.get(index);
        return row.weight() == Weight.NONE
                && !row.preempted
                && row.source.startsWith("return")
                && rows.subList(Math.max(0, index - LONGEST_FINALLY), index).stream()
                        .anyMatch(earlier -> earlier.thread == row.thread
                                && earlier.place.fromOwnLine().equals(row.place.fromOwnLine()));
    }

    /** What it found is told below the table. */
    private boolean onlyChecksAPromise(int index) {
        Row row = rows.get(index);
        if (row.thread != 0 || row.preempted || row.blocked != null || row.has(Kind.RACING_ACCESS)) {
            return false;
        }
        boolean lastLook = index == rows.size() - 1
                && row.line.role() == Frame.Role.TEST
                && row.weight() <= Weight.SHARED_READ
                && trace.ending().kind() == Ending.Kind.BROKEN_PROMISE;
        return lastLook || row.source.contains(".promise(");
    }

    private boolean isAnEmptyMethod(Row brace) {
        return brace.place.inFocus()
                && trace.frames()
                        .noneMatch(
                                other -> other.excerpt() == brace.line.excerpt() && other.line() < brace.line.line());
    }

    /** A run goes on after a data race, but nothing later matters. */
    private int rowsBeforeTheFailure() {
        return IntStream.range(0, rows.size())
                        .filter(i -> rows.get(i).has(Kind.RACING_ACCESS))
                        .max()
                        .orElse(rows.size() - 1)
                + 1;
    }

    /** Of equal rows the later goes first, since it is nearer to the failure. */
    private List<Row> byWeight(List<Row> some) {
        List<Row> sorted = new ArrayList<>(some);
        sorted.sort(Comparator.comparing((Row row) -> weights.getOrDefault(row, 0)));
        Collections.reverse(sorted);
        return sorted;
    }

    /** A reader needs to see each of their methods, each thread's turn, and as many different lines as there is room for. */
    private void favourTheBestOfEachKind(List<Row> candidates) {
        Map<Row, Integer> turns = new HashMap<>();
        for (int i = 0, turn = 0; i < rows.size(); i++) {
            turn += i > 0 && rows.get(i).thread != rows.get(i - 1).thread ? 1 : 0;
            turns.put(rows.get(i), turn);
        }
        Set<Object> met = new HashSet<>();
        Map<Frame, Integer> quoted = new HashMap<>();
        for (Row row : byWeight(candidates)) {
            boolean inFocus = row.place.inFocus();
            int bonus = (inFocus && met.add(row.line.file() + row.line.method()) ? BEST_OF_ITS_METHOD : 0)
                    + (inFocus ? LINE_NOT_YET_QUOTED * (2 - quoted.merge(row.line, 1, Integer::sum)) : 0)
                    + (met.add(turns.get(row)) ? BEST_OF_ITS_TURN : 0);
            weights.merge(row, bonus, Integer::sum);
        }
    }

    private int weigh(int index) {
        Row row = rows.get(index);
        // An invariant breaks, or an exception is thrown, in the last step. A promise is checked some time later.
        boolean fatal =
                index == rows.size() - 1 && (row.thread != 0 || trace.ending().kind() == Ending.Kind.THROWN);
        boolean deadlock = trace.ending().kind() == Ending.Kind.DEADLOCK;
        boolean essential = (row.preempted && ++preemptions <= MOST_PREEMPTIONS)
                || row.has(Kind.RACING_ACCESS)
                || (row.stuck && (row.place.inFocus() || deadlock))
                || lastInterrupt.equals(Optional.of(row))
                || fatal;
        boolean near = rows.subList(Math.max(0, index - 1), Math.min(rows.size(), index + 3)).stream()
                .anyMatch(other -> other.thread == row.thread && (other.preempted || other.resumes));
        return row.weight()
                + (essential ? ESSENTIAL : 0)
                + (row.thread == Row.SET_UP ? BEST_OF_ITS_TURN : 0)
                + (row.place.inFocus() && row.has(Kind.WRITE) && row.place.own() == 0 ? OWN_WRITE : 0)
                + (row.resumes ? BEST_OF_ITS_TURN : 0)
                + (row.blocked != null ? Weight.SHARED_READ : 0)
                + (row.place.inFocus() || nothingInFocus ? IN_FOCUS : 0)
                + (deadlock && row.weight() == Weight.LOCKING ? Weight.SHARED_READ : 0)
                + (near && row.place.inFocus() ? NEAR_A_PREEMPTION : 0);
    }
}
