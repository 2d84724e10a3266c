package dev.poolcraft.fetch;

import static dev.poolcraft.ctl.RunState.RUNNING;
import static dev.poolcraft.ctl.RunState.STOP;
import static dev.poolcraft.fetch.Fixtures.KEEP_ALIVE;
import static dev.poolcraft.fetch.Fixtures.fetcherOf;
import static dev.poolcraft.fetch.Fixtures.pool;
import static dev.poolcraft.fetch.Fixtures.sizes;
import static dev.poolcraft.fetch.Fixtures.tasks;
import static dev.poolcraft.testkit.Tasks.TASK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.ctl.PoolLimits;
import dev.poolcraft.ctl.RunState;
import dev.poolcraft.dispatch.internal.PoolState;
import dev.poolcraft.dispatch.internal.WorkerAdder;
import dev.poolcraft.race.Race;
import dev.poolcraft.race.RaceTest;
import dev.poolcraft.testkit.scenario.GeneratedScenarios;
import dev.poolcraft.testkit.scenario.Scenarios;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Scenarios(layer = ExitLayer.class, step = "05.4")
class Step05_04_ReplacementTest extends GeneratedScenarios {
    private boolean taskHasAWorker;

    private static WorkerExit exitOf(PoolState pool) {
        WorkerAdder unused = (task, limit) -> {
            throw new AssertionError("needsReplacement only answers the question; the next step starts the worker");
        };
        return new WorkerExit(pool, unused, () -> {});
    }

    private static boolean afterCrash(PoolState pool) {
        return exitOf(pool).needsReplacement(true);
    }

    private static boolean afterNormalExit(PoolState pool) {
        return exitOf(pool).needsReplacement(false);
    }

    @ParameterizedTest
    @CsvSource({
        // state, workers left, is replaced
        "RUNNING, 3, true, a crashed worker is replaced even above the core size: the pool never chose to lose it",
        "SHUTDOWN, 0, true, a crashed worker is replaced or else the queued tasks would never run",
        "SHUTDOWN, 3, true, a crashed worker is still replaced even above the core size",
        "STOP, 0, false, not even a crashed worker is replaced: no task may start"
    })
    void untilStopACrashedWorkerIsReplaced(RunState state, int workers, boolean replaced, String why) {
        PoolState pool = pool(state, workers, sizes(2, 4), tasks(state == RUNNING ? 0 : 1));

        assertThat(afterCrash(pool)).as("under %s %s", state, why).isEqualTo(replaced);
    }

    @ParameterizedTest
    @CsvSource({
        // state, workers left, core size, core workers time out, queued tasks, is replaced
        "RUNNING, 2, 2, false, 1, false, the core size is intact and a replacement would mean that no pool shrinks",
        "RUNNING, 1, 2, false, 0, true, the core size was raised as the worker left",
        "RUNNING, 1, 2, false, 1, true, a queued task raises the minimum to one and never lowers it",
        "RUNNING, 0, 2, true, 0, false, when core workers time out the minimum is zero",
        "RUNNING, 0, 0, false, 0, false, with nothing queued no worker is needed",
        "RUNNING, 1, 2, true, 1, false, a queued task needs one worker and one remains",
        "SHUTDOWN, 0, 2, true, 1, true, a queued task still needs one worker",
        "STOP, 0, 2, false, 1, false, the core size no longer matters"
    })
    void aWorkerThatLeftNormallyIsReplacedOnlyBelowTheMinimum(
            RunState state, int workers, int core, boolean coreTimesOut, int queued, boolean replaced, String why) {
        PoolState pool = pool(state, workers, sizes(core, 4).withCoreTimesOut(coreTimesOut), tasks(queued));

        assertThat(afterNormalExit(pool))
                .as("after a normal exit under %s, with a count of %d and core %d: %s", state, workers, core, why)
                .isEqualTo(replaced);
    }

    @Test
    void theRuleHoldsInEveryPool() {
        for (PoolState pool : Fixtures.everyPool()) {
            PoolLimits limits = pool.limits().get();
            int minimum = Math.max(
                    limits.coreTimesOut() ? 0 : limits.core(),
                    Math.min(1, pool.queue().size()));
            boolean beforeStop = !pool.ctl().state().isAtLeast(STOP);

            assertThat(List.of(afterCrash(pool), afterNormalExit(pool)))
                    .as("the answers after a crash and after a normal exit in %s", Fixtures.describe(pool))
                    .containsExactly(beforeStop, beforeStop && pool.ctl().workerCount() < minimum);
        }
    }

    @RaceTest
    void aTaskArrivesAsTheLastWorkerTimesOut(Race race) {
        PoolState pool = pool(RUNNING, 1, sizes(0, 1));
        race.thread("worker", () -> {
            if (fetcherOf(pool).getTask() != null || afterNormalExit(pool)) {
                taskHasAWorker = true;
            }
        });
        race.awaitQuiet();
        race.endSetUp();

        race.advance(KEEP_ALIVE);
        pool.queue().add(TASK);
        // This is execute's recheck: it starts a worker only if it counts none.
        if (pool.ctl().workerCount() == 0) {
            taskHasAWorker = true;
        }
        race.awaitQuiet();
        race.promise(
                "A queued task has a worker coming: the old one, its replacement, or the submitter's", taskHasAWorker);
    }
}
