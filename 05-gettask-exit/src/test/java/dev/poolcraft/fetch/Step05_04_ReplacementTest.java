package dev.poolcraft.fetch;

import static dev.poolcraft.ctl.RunState.RUNNING;
import static dev.poolcraft.ctl.RunState.SHUTDOWN;
import static dev.poolcraft.ctl.RunState.STOP;
import static dev.poolcraft.ctl.RunState.TERMINATED;
import static dev.poolcraft.ctl.RunState.TIDYING;
import static dev.poolcraft.fetch.Fixtures.DOWN_TO_NONE;
import static dev.poolcraft.fetch.Fixtures.KEEP_ALIVE;
import static dev.poolcraft.fetch.Fixtures.TASK;
import static dev.poolcraft.fetch.Fixtures.TWO_TO_FOUR;
import static dev.poolcraft.fetch.Fixtures.fetcherOf;
import static dev.poolcraft.fetch.Fixtures.pool;
import static dev.poolcraft.fetch.Fixtures.sizes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.ctl.PoolLimits;
import dev.poolcraft.ctl.RunState;
import dev.poolcraft.dispatch.internal.PoolState;
import dev.poolcraft.dispatch.internal.WorkerAdder;
import dev.poolcraft.race.Race;
import dev.poolcraft.race.RaceTest;
import dev.poolcraft.testkit.scenario.GeneratedScenarios;
import dev.poolcraft.testkit.scenario.Layer;
import java.util.List;
import org.junit.jupiter.api.Test;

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

    @Test
    void aCrashedWorkerIsReplacedWhateverTheCount() {
        assertThat(afterCrash(pool(RUNNING, 3, TWO_TO_FOUR)))
                .as("a crashed worker is replaced even above the core size: the pool never chose to lose it")
                .isTrue();
    }

    @Test
    void aShutDownPoolReplacesWorkersForItsQueue() {
        assertThat(afterCrash(pool(SHUTDOWN, 0, TWO_TO_FOUR, TASK)))
                .as("under SHUTDOWN a crashed worker is replaced, or the queued tasks would never run")
                .isTrue();
        assertThat(afterCrash(pool(SHUTDOWN, 3, TWO_TO_FOUR, TASK)))
                .as("under SHUTDOWN too, a crashed worker is replaced even above the core size")
                .isTrue();
        assertThat(afterNormalExit(pool(SHUTDOWN, 0, DOWN_TO_NONE, TASK)))
                .as("under SHUTDOWN a queued task still needs one worker")
                .isTrue();
    }

    @Test
    void fromStopOnNobodyIsReplaced() {
        for (RunState state : List.of(STOP, TIDYING, TERMINATED)) {
            PoolState pool = pool(state, 0, TWO_TO_FOUR, TASK);
            assertThat(afterCrash(pool))
                    .as("under %s not even a crashed worker is replaced: no task may start", state)
                    .isFalse();
            assertThat(afterNormalExit(pool))
                    .as("under %s the core size no longer matters", state)
                    .isFalse();
        }
    }

    @Test
    void aWorkerThatLeftNormallyIsReplacedOnlyBelowTheCoreSize() {
        assertThat(afterNormalExit(pool(RUNNING, 2, TWO_TO_FOUR, TASK)))
                .as("2 workers remain, core 2: no replacement, or the pool could never shrink")
                .isFalse();
        assertThat(afterNormalExit(pool(RUNNING, 1, TWO_TO_FOUR)))
                .as("1 worker remains, core 2 (it was raised as the other left): a replacement is needed")
                .isTrue();
        assertThat(afterNormalExit(pool(RUNNING, 1, TWO_TO_FOUR, TASK)))
                .as("a queued task raises the minimum to one, and never lowers it from 2")
                .isTrue();
    }

    @Test
    void aPoolThatMayBeEmptyStaysEmpty() {
        assertThat(afterNormalExit(pool(RUNNING, 0, DOWN_TO_NONE)))
                .as("when core workers time out the minimum is zero, or each would be replaced as it left")
                .isFalse();
        assertThat(afterNormalExit(pool(RUNNING, 0, sizes(0, 4))))
                .as("with core 0 and nothing queued, no worker is needed")
                .isFalse();
    }

    @Test
    void oneWorkerIsEnoughForAQueue() {
        assertThat(afterNormalExit(pool(RUNNING, 1, DOWN_TO_NONE, TASK)))
                .as("a queued task needs one worker, and one remains")
                .isFalse();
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

    @Override
    protected Layer layer(Race race) {
        return new ExitLayer(race, "05.4");
    }
}
