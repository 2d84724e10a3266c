package dev.poolcraft.race;

import dev.poolcraft.race.capture.TraceBuilder;
import dev.poolcraft.race.run.Halt;
import dev.poolcraft.race.run.Program;
import dev.poolcraft.race.run.Run;
import dev.poolcraft.race.schedule.Schedule;
import dev.poolcraft.race.trace.Ending;
import dev.poolcraft.race.trace.RaceTrace;
import java.time.Duration;
import java.util.BitSet;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Searches one scenario's schedules, and throws the report of the shortest that fails. Runs on a carrier. */
final class Explorer {

    private static final String TOO_LARGE =
            ". The scenario is past the limit for trying all with one preemption, so this is only a sample.";

    private static final String SAW_NOTHING = ". Its threads did nothing that the explorer watches, so this pass says"
            + " nothing about races. A test's own fields, arrays and lists are not watched: move them into a class.";

    private final RaceMethod scenario;
    private final Program program;
    private final RaceSettings settings;
    private final RunExecutor executor;
    private volatile @Nullable RaceTrace replayed;

    Explorer(RaceMethod scenario, Program program, RaceSettings settings) {
        this.scenario = scenario;
        this.program = program;
        this.settings = settings;
        this.executor = new RunExecutor(scenario, program, settings.parallelism());
    }

    /** Returns what the test must throw, if anything. */
    Optional<Throwable> explore() {
        if (settings.replay().isPresent()) {
            return replay(settings.replay().get());
        }
        Search search =
                new Search(settings, (schedule, contended) -> new Run(program, schedule, contended, false), executor);
        Optional<Schedule> failing = findFailure(search);
        // Not replayed: if the run stopped inside a class initialiser, that class can never be used again.
        return withoutVerdict(search.lastHalt())
                .or(() -> failing.map(schedule -> replay(schedule)
                        .orElseGet(() -> new AssertionError("A schedule failed once and passed when it was run again."
                                + " The scenario or the code under test depends on chance, or on state that outlives a"
                                + " schedule, such as a static field of the test."))));
    }

    private Optional<Schedule> findFailure(Search search) {
        long start = System.nanoTime();
        Optional<Schedule> failing = search.findFailure();
        String warning = search.sawNothing() ? SAW_NOTHING : search.overflowed() && failing.isEmpty() ? TOO_LARGE : "";
        if (settings.verbose() || !warning.isEmpty()) {
            System.err.println(scenario.testClass().getSimpleName() + "."
                    + scenario.method().getName() + ": " + search.counts() + " in "
                    + Duration.ofNanos(System.nanoTime() - start).toMillis() + " ms"
                    + warning);
        }
        return failing;
    }

    private Optional<Throwable> replay(Schedule schedule) {
        Run run = new Run(program, schedule, new BitSet(), true);
        executor.play(run);
        Halt halt = run.halt();
        Optional<Throwable> noVerdict = withoutVerdict(halt);
        if (noVerdict.isPresent()) {
            return noVerdict;
        }
        RaceTrace trace = TraceBuilder.build(
                run, schedule, scenario.testClass(), scenario.method().getName());
        replayed = trace;
        if (trace.ending().kind() != Ending.Kind.PASSED) {
            return Optional.of(new RaceFailure(trace, halt == null ? null : halt.cause()));
        }
        return run.followedSchedule()
                ? Optional.empty()
                : Optional.of(
                        new IllegalStateException(
                                "The schedule " + schedule
                                        + " does not fit this code, which has changed since. Remove the replay setting to search again."));
    }

    private Optional<Throwable> withoutVerdict(@Nullable Halt halt) {
        return Optional.ofNullable(halt).map(reason -> switch (reason.kind()) {
            case CANNOT_RUN -> reason.cause();
            case UNMODELLED -> cannotModel(reason);
            default -> null;
        });
    }

    Throwable cannotModel(Halt halt) {
        return new UnsupportedOperationException(
                TraceBuilder.unmodelled(halt, program, scenario.testClass()), halt.cause());
    }

    /** The trace of the schedule that was replayed. */
    RaceTrace replayed() {
        return Objects.requireNonNull(replayed);
    }

    RunExecutor executor() {
        return executor;
    }
}
