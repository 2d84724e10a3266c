package dev.poolcraft.race;

import dev.poolcraft.race.run.Halt;
import dev.poolcraft.race.run.Outcome;
import dev.poolcraft.race.run.Program;
import dev.poolcraft.race.run.Run;
import dev.poolcraft.race.schedule.Frontier;
import dev.poolcraft.race.schedule.Priorities;
import dev.poolcraft.race.schedule.Schedule;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Looks for a failing schedule: first among those with few preemptions, and then past that bound. */
final class Search {

    /** After the first failure, this many more schedules are searched for a shorter one. */
    private static final int SCHEDULES_TO_SHORTEN = 100;

    /** After a data race, this many are searched for a promise that it breaks, which is the better lesson. */
    private static final int SCHEDULES_TO_SHOW_HARM = 500;

    /** For this many schedules in the bounded search's sample, one is tried past the bound. */
    private static final int SAMPLED_PER_EXTRA = 10;

    private static final String TOO_LARGE =
            "The scenario is past the limit for trying all with one preemption, so this is only a sample.";

    private static final String SAW_NOTHING = "Its threads did nothing that the explorer watches, so this pass says"
            + " nothing about races. A test's own fields, arrays and lists are not watched: move them into a class.";

    private static final String NOT_REPEATABLE = "Some runs could not follow their schedule, so a race may have been"
            + " missed. The code depends on chance, or on state that outlives a schedule.";

    private static final Comparator<Outcome> SHORTEST =
            Comparator.comparingInt(Outcome::switches).thenComparingInt(Outcome::steps);

    private final RaceSettings settings;
    private final Program program;
    private final RunExecutor executor;
    /** Outcomes that are taken in only at their candidate's turn, so the search is the same however many overlap. */
    private final IdentityHashMap<Frontier.Candidate, Outcome> playedAhead = new IdentityHashMap<>();

    private final Frontier frontier;
    private final int[] tried = new int[3];
    private int triedAtRandom;
    private int left = Integer.MAX_VALUE;
    private int mostSwitchPoints;
    private boolean repeatable = true;
    private boolean hasSetUp;
    private boolean hasThreads;
    private boolean threadsTookSteps;
    private @Nullable Outcome failure;
    private @Nullable Schedule raced;
    private @Nullable Halt lastHalt;

    Search(RaceSettings settings, Program program, RunExecutor executor) {
        this.settings = settings;
        this.program = program;
        this.executor = executor;
        this.frontier = new Frontier(settings.preemptions(), settings.schedules());
    }

    /** The shortest schedule found that breaks a promise or, failing that, one that has a data race. */
    Optional<Schedule> findFailure() {
        searchWithinBound();
        if (failure == null && raced == null) {
            searchPastBound();
        }
        return Optional.ofNullable(failure == null ? raced : failure.schedule());
    }

    private void searchWithinBound() {
        int bound = Integer.MAX_VALUE;
        for (Frontier.Candidate next = frontier.next(); next != null && mayGoOn(); next = frontier.next()) {
            if (next.preemptions() > bound) {
                continue;
            }
            Outcome outcome = outcomeOf(next);
            // Work that is done only once, such as filling a cache, adds steps that no later run takes. Branches are
            // numbered by step, so those of such a run would all point to the wrong place.
            if (outcome.passed() && (next.schedule().moves().isEmpty() || outcome.initialisedAClass())) {
                outcome = outcomeOf(next);
            }
            judge(outcome);
            tried[Math.min(next.preemptions(), 2)]++;
            if (outcome.halt() != null) {
                bound = Math.min(bound, next.preemptions());
            }
            mostSwitchPoints = Math.max(mostSwitchPoints, outcome.switchPoints());
            repeatable &= outcome.followedSchedule();
            hasSetUp |= outcome.hasSetUp();
            hasThreads |= outcome.threads() > 2;
            threadsTookSteps |= outcome.threadsTookSteps();
            next.contended().or(outcome.contended());
            frontier.add(next, outcome.branches(), outcome.spinRounds());
        }
    }

    private Outcome outcomeOf(Frontier.Candidate next) {
        if (!playedAhead.containsKey(next)) {
            List<Frontier.Candidate> batch = new ArrayList<>(frontier.upcoming(batchSize() - 1));
            batch.removeIf(playedAhead::containsKey);
            batch.add(0, next);
            List<Outcome> outcomes = executor.playAll(
                    batch.size(),
                    i -> new Run(program, batch.get(i).schedule(), batch.get(i).contended(), false));
            for (int i = 0; i < outcomes.size(); i++) {
                playedAhead.put(batch.get(i), outcomes.get(i));
            }
        }
        return Objects.requireNonNull(playedAhead.remove(next));
    }

    /** After a failure the search is nearly over, and most of what was played ahead would be wasted. */
    private int batchSize() {
        return failure == null && raced == null ? executor.batchSize() : 1;
    }

    private void searchPastBound() {
        int sampled = settings.preemptions() < 2 ? 0 : settings.schedules();
        if (settings.randomSchedules().isPresent()) {
            searchAtRandom(settings.randomSchedules().get());
        } else if (sampled > 0 && frontier.exhaustive()) {
            // In so small a space, random schedules would mostly repeat those already tried.
            frontier.deepen(sampled / SAMPLED_PER_EXTRA);
            searchWithinBound();
        } else {
            searchAtRandom(frontier.overflowed() ? sampled : sampled / SAMPLED_PER_EXTRA);
        }
    }

    private void searchAtRandom(int schedules) {
        Deque<Outcome> played = new ArrayDeque<>();
        for (; triedAtRandom < schedules && mayGoOn(); triedAtRandom++) {
            if (played.isEmpty()) {
                int count = Math.min(batchSize(), schedules - triedAtRandom);
                played.addAll(executor.playAll(count, i -> newRandomRun(triedAtRandom + i)));
            }
            judge(played.remove());
        }
    }

    private Run newRandomRun(int seed) {
        Run run = new Run(program, Schedule.DEFAULT, new BitSet(), false);
        run.randomize(new Priorities(seed, mostSwitchPoints), hasSetUp);
        return run;
    }

    private boolean mayGoOn() {
        return left-- > 0 && !executor.stopped();
    }

    private void judge(Outcome outcome) {
        Halt halt = outcome.halt();
        lastHalt = halt;
        if (halt != null) {
            if (failure == null || SHORTEST.compare(outcome, failure) < 0) {
                failure = outcome;
            }
            left = isWorthShortening(halt) ? Math.min(left, SCHEDULES_TO_SHORTEN) : 0;
        } else if (raced == null && outcome.hasDataRace()) {
            raced = outcome.schedule();
            left = Math.min(left, SCHEDULES_TO_SHOW_HARM);
        }
    }

    private static boolean isWorthShortening(Halt halt) {
        return switch (halt.kind()) {
            case BROKEN_PROMISE, THROWN, DEADLOCK -> true;
            case ENDLESS, CANNOT_RUN, UNMODELLED -> false;
        };
    }

    /** Why the last run stopped early, if it did. */
    @Nullable
    Halt lastHalt() {
        return lastHalt;
    }

    /** Why a pass says less than it seems to, if it does. */
    Optional<String> warning() {
        if (failure != null || raced != null) {
            return Optional.empty();
        }
        if (hasThreads && !threadsTookSteps) {
            return Optional.of(SAW_NOTHING);
        }
        return Optional.ofNullable(!repeatable ? NOT_REPEATABLE : frontier.overflowed() ? TOO_LARGE : null);
    }

    String counts() {
        return "schedules with 0, 1 and more preemptions " + Arrays.toString(tried) + " and " + triedAtRandom
                + " random ones";
    }
}
