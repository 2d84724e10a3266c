package dev.poolcraft.fetch;

import static dev.poolcraft.ctl.RunState.RUNNING;
import static dev.poolcraft.ctl.RunState.SHUTDOWN;
import static dev.poolcraft.fetch.Fixtures.addStandIn;
import static dev.poolcraft.fetch.Fixtures.pool;
import static dev.poolcraft.fetch.Fixtures.sizes;
import static dev.poolcraft.fetch.Fixtures.starterThatAnswers;
import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.Mockito.atLeastOnce;
import static org.mockito.Mockito.description;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.never;
import static org.mockito.Mockito.verify;

import dev.poolcraft.dispatch.internal.PoolState;
import dev.poolcraft.dispatch.internal.SizeLimit;
import dev.poolcraft.dispatch.internal.TerminationCheck;
import dev.poolcraft.dispatch.internal.WorkerAdder;
import dev.poolcraft.race.Race;
import dev.poolcraft.race.RaceTest;
import dev.poolcraft.testkit.scenario.GeneratedScenarios;
import dev.poolcraft.testkit.scenario.Layer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;

class Step05_05_WorkerExitTest extends GeneratedScenarios {
    private int runs;

    private static void exit(PoolState pool, boolean abruptly, WorkerAdder starter, TerminationCheck termination) {
        new WorkerExit(pool, starter, termination).processWorkerExit(addStandIn(pool), abruptly);
    }

    @Test
    void aNormalExitLeavesTheSetAndNotTheCount() {
        PoolState pool = pool(RUNNING, 2, sizes(2, 4));
        exit(pool, false, starterThatAnswers(true), () -> {});
        assertThat(pool.workers().size())
                .as("the worker leaves the set, or the pool would hold on to dead threads")
                .isZero();
        assertThat(pool.ctl().workerCount())
                .as("getTask has counted this worker out already; the count must not drop twice")
                .isEqualTo(2);
    }

    @Test
    void aCrashedWorkerLeavesTheSetAndTheCount() {
        PoolState pool = pool(RUNNING, 2, sizes(2, 4));
        exit(pool, true, starterThatAnswers(true), () -> {});
        assertThat(pool.workers().size()).as("a crashed worker leaves the set").isZero();
        assertThat(pool.ctl().workerCount())
                .as("getTask did not count a crashed worker out, so its slot is given back here")
                .isEqualTo(1);
    }

    @Test
    void everyExitChecksForTermination() {
        for (boolean abruptly : List.of(false, true)) {
            TerminationCheck termination = mock(TerminationCheck.class);
            exit(pool(SHUTDOWN, 1, sizes(1, 1)), abruptly, starterThatAnswers(true), termination);
            verify(
                            termination,
                            atLeastOnce()
                                    .description("every exit, here with abruptly = " + abruptly
                                            + ", calls tryTerminate: a shutdown may be waiting for this very worker"))
                    .tryTerminate();
        }
    }

    @Test
    void theCheckComesWhenTheWorkerIsGone() {
        PoolState pool = pool(SHUTDOWN, 1, sizes(1, 1));
        List<Integer> found = new ArrayList<>();
        exit(
                pool,
                true,
                starterThatAnswers(true),
                () -> Collections.addAll(
                        found, pool.ctl().workerCount(), pool.workers().size()));
        assertThat(found)
                .as(
                        "tryTerminate finds a count of 0 and a set of 0; if it still found this worker, it would leave the rest to it")
                .endsWith(0, 0);
    }

    @Test
    void aWorkerThatNeedsReplacingGetsOneSpare() {
        for (boolean abruptly : List.of(false, true)) {
            WorkerAdder starter = starterThatAnswers(true);
            exit(pool(RUNNING, 1, sizes(3, 4)), abruptly, starter, () -> {});
            verify(
                            starter,
                            description(
                                    "below the core size, an exit with abruptly = " + abruptly
                                            + " asks for one worker with no first task, within MAXIMUM: CORE would refuse it in a pool with core 0"))
                    .addWorker(null, SizeLimit.MAXIMUM);
        }
    }

    @Test
    void aWorkerThatWasSurplusIsNotReplaced() {
        WorkerAdder starter = starterThatAnswers(true);
        exit(pool(RUNNING, 2, sizes(2, 4)), false, starter, () -> {});
        verify(
                        starter,
                        never().description(
                                        "a normal exit that leaves the core size intact starts nobody, or the pool could never shrink"))
                .addWorker(any(), any());
    }

    @RaceTest(schedules = 300)
    void theOnlyWorkerCrashesAsATaskArrives(Race race) {
        race.expectUncaught();
        ElasticPool pool = new ElasticPool(sizes(1, 1), new LinkedBlockingQueue<>());
        pool.execute(() -> {
            throw new IllegalStateException("thrown by a task");
        });
        pool.execute(() -> runs++);
        race.awaitQuiet();
        race.promise("The task behind one that throws still runs", runs == 1);
        race.promise("The pool has its one worker again", pool.workerCount() == 1);
    }

    @Override
    protected Layer layer(Race race) {
        return new ExitLayer(race, "05.5");
    }
}
