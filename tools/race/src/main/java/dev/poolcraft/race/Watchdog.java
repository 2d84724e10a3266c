package dev.poolcraft.race;

import dev.poolcraft.race.run.Halt;
import dev.poolcraft.race.run.Run;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Notices that a run's thread has really blocked, on something that the scheduler does not know. */
final class Watchdog {

    private static final int POLL_MILLIS = 50;

    /** A thread that is not waiting may be loading classes on a busy machine, or stuck in input or output. */
    private static final int PATIENCE_WHILE_RUNNING = 10;

    private @Nullable Run lastRun;
    private int lastSteps;

    /** Polls are counted, not timed, so that a machine which was asleep or swamped is not mistaken for a hang. */
    private long pollsWithoutStep;

    /** Waits for the result and returns null, or else returns a halt that names the call in which a thread hangs. */
    static @Nullable Halt await(Future<?> result, RunExecutor executor, Duration patience)
            throws InterruptedException, ExecutionException {
        long mostPolls = patience.toMillis() / POLL_MILLIS * PATIENCE_WHILE_RUNNING;
        List<Watchdog> watchdogs =
                Stream.generate(Watchdog::new).limit(executor.parallelism()).toList();
        while (true) {
            try {
                result.get(POLL_MILLIS, TimeUnit.MILLISECONDS);
                return null;
            } catch (TimeoutException stillGoing) {
                for (int worker = 0; worker < watchdogs.size(); worker++) {
                    Run run = executor.runOf(worker);
                    Thread busy = run == null || Debugger.ATTACHED ? null : run.busyCarrier();
                    if (run != null && busy != null && watchdogs.get(worker).poll(run, busy) > mostPolls) {
                        Throwable where = new Throwable("The thread is blocked here");
                        where.setStackTrace(busy.getStackTrace());
                        return new Halt(Halt.Kind.UNMODELLED, run.program.callThatLeft(where), where);
                    }
                }
            }
        }
    }

    /** Returns the polls since the run's last step, of which those that found the thread waiting count for more. */
    private long poll(Run run, Thread busy) {
        if (run != lastRun || run.steps() != lastSteps) {
            lastRun = run;
            lastSteps = run.steps();
            pollsWithoutStep = 0;
        } else {
            pollsWithoutStep += busy.getState() == Thread.State.RUNNABLE ? 1 : PATIENCE_WHILE_RUNNING;
        }
        return pollsWithoutStep;
    }
}
