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
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** Searches one scenario's schedules, and throws the report of the shortest that fails. */
final class Exploration {

    private final RaceMethod scenario;
    private final Program program;
    private final RaceSettings settings;
    private final RunExecutor executor;

    Exploration(RaceMethod scenario, Program program, RaceSettings settings, int parallelism) {
        this.scenario = scenario;
        this.program = program;
        this.settings = settings;
        this.executor = new RunExecutor(scenario, program, parallelism);
    }

    /** Does the work on a carrier, while the caller watches for a thread that really blocks. */
    Optional<RaceTrace> run() throws Throwable {
        try {
            Future<Optional<RaceTrace>> result = executor.start(this::searchOrReplay);
            throwIfNoVerdict(Watchdog.await(result, executor, settings.patience()));
            return result.get();
        } catch (ExecutionException | UnsupportedOperationException e) {
            Throwable thrown = e instanceof ExecutionException ? e.getCause() : e;
            // A report comes from a replay on its own. Any other ending may be the fault of the overlap.
            throw executor.overlapped() && !(thrown instanceof RaceFailure) ? new RunExecutor.Interference() : thrown;
        } finally {
            executor.stop();
        }
    }

    private Optional<RaceTrace> searchOrReplay() throws Throwable {
        if (settings.replay().isPresent()) {
            return Optional.of(replay(settings.replay().get()));
        }
        long start = System.nanoTime();
        Search search = new Search(settings, program, executor);
        Optional<Schedule> failing = search.findFailure();
        String warning = search.warning().map(". "::concat).orElse("");
        if (settings.verbose() || !warning.isEmpty()) {
            long millis = Duration.ofNanos(System.nanoTime() - start).toMillis();
            System.err.println(scenario + ": " + search.counts() + " in " + millis + " ms" + warning);
        }
        // Not replayed: if the run stopped inside a class initialiser, that class can never be used again.
        throwIfNoVerdict(search.lastHalt());
        if (failing.isEmpty()) {
            return Optional.empty();
        }
        replay(failing.get());
        throw new AssertionError("A schedule failed once and passed when it was run again."
                + " The scenario or the code under test depends on chance, or on state that outlives a"
                + " schedule, such as a static field of the test.");
    }

    private RaceTrace replay(Schedule schedule) throws Throwable {
        Run run = new Run(program, schedule, new BitSet(), true);
        executor.play(run);
        Halt halt = run.halt();
        throwIfNoVerdict(halt);
        RaceTrace trace = TraceBuilder.build(
                run, schedule, scenario.testClass(), scenario.method().getName());
        if (trace.ending().kind() != Ending.Kind.PASSED) {
            throw new RaceFailure(trace, halt == null ? null : halt.cause());
        }
        if (!run.followedSchedule()) {
            throw new IllegalStateException("The schedule " + schedule + " does not fit this code, which has changed"
                    + " since. Remove the replay setting to search again.");
        }
        return trace;
    }

    private void throwIfNoVerdict(@Nullable Halt halt) throws Throwable {
        if (halt != null && halt.kind() == Halt.Kind.CANNOT_RUN) {
            throw Objects.requireNonNull(halt.cause());
        }
        if (halt != null && halt.kind() == Halt.Kind.UNMODELLED) {
            throw new UnsupportedOperationException(
                    TraceBuilder.unmodelled(halt, program, scenario.testClass()), halt.cause());
        }
    }
}
