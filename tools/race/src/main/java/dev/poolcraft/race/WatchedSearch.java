package dev.poolcraft.race;

import dev.poolcraft.race.run.Halt;
import dev.poolcraft.race.run.Program;
import dev.poolcraft.race.run.Run;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs an exploration and waits for it. If a thread really blocks, on something that the scheduler does
 * not know, the test ends with that call's name rather than hanging.
 */
final class WatchedSearch {

    private static final int LOOK_EVERY_MILLIS = 50;

    /** A thread that is not waiting may be loading classes on a busy machine, or stuck in input or output. */
    private static final int PATIENCE_WHILE_RUNNING = 10;

    private WatchedSearch() {}

    static Explorer explore(RaceMethod scenario, Program program, RaceSettings settings) throws Throwable {
        Explorer explorer = new Explorer(scenario, program, settings);
        try {
            Optional<Throwable> failure =
                    await(explorer.executor().start(explorer::explore), explorer, settings.patience());
            if (failure.isPresent()) {
                // A report comes from a replay on its own. Any other ending may be the fault of the overlap.
                boolean inDoubt = explorer.executor().overlapped() && !(failure.get() instanceof RaceFailure);
                throw inDoubt ? new RunExecutor.Interference() : failure.get();
            }
            return explorer;
        } finally {
            explorer.executor().stop();
        }
    }

    private static Optional<Throwable> await(Future<Optional<Throwable>> result, Explorer explorer, Duration patience)
            throws InterruptedException, ExecutionException {
        // Looks are counted, not timed, so that a machine which was asleep or swamped is not mistaken for a hang.
        long allowance = patience.toMillis() / LOOK_EVERY_MILLIS * PATIENCE_WHILE_RUNNING;
        List<Standstill> standstills = Stream.generate(Standstill::new)
                .limit(explorer.executor().parallelism())
                .toList();
        while (true) {
            try {
                return result.get(LOOK_EVERY_MILLIS, TimeUnit.MILLISECONDS);
            } catch (ExecutionException e) {
                if (e.getCause() instanceof RunExecutor.Interference interference) {
                    throw interference;
                }
                throw e;
            } catch (TimeoutException stillGoing) {
                for (int worker = 0; worker < standstills.size(); worker++) {
                    Run run = explorer.executor().runOf(worker);
                    Thread busy = run == null || Debugger.ATTACHED ? null : run.busyCarrier();
                    if (run != null && busy != null && standstills.get(worker).look(run, busy) > allowance) {
                        return Optional.of(explorer.cannotModel(blockedIn(busy, run.program)));
                    }
                }
            }
        }
    }

    /** How long one run has taken no step. */
    private static final class Standstill {
        private @Nullable Run lastRun;
        private int lastSteps;
        private long looks;

        /** Returns the looks so far, of which those that found the thread waiting count for more. */
        long look(Run run, Thread busy) {
            if (run != lastRun || run.steps() != lastSteps) {
                lastRun = run;
                lastSteps = run.steps();
                looks = 0;
            } else {
                looks += busy.getState() == Thread.State.RUNNABLE ? 1 : PATIENCE_WHILE_RUNNING;
            }
            return looks;
        }
    }

    private static Halt blockedIn(Thread thread, Program program) {
        Throwable where = new Throwable("The thread is blocked here");
        where.setStackTrace(thread.getStackTrace());

        return new Halt(Halt.Kind.UNMODELLED, program.callThatLeft(where), where);
    }
}
