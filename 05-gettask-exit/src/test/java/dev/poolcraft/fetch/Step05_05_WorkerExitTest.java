package dev.poolcraft.fetch;

import static dev.poolcraft.ctl.RunState.RUNNING;
import static dev.poolcraft.ctl.RunState.SHUTDOWN;
import static dev.poolcraft.fetch.Fixtures.addStandIn;
import static dev.poolcraft.fetch.Fixtures.pool;
import static dev.poolcraft.fetch.Fixtures.sizes;
import static dev.poolcraft.fetch.Fixtures.starterThatAnswers;
import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.Mockito.description;
import static org.mockito.Mockito.never;
import static org.mockito.Mockito.verify;

import dev.poolcraft.dispatch.internal.PoolState;
import dev.poolcraft.dispatch.internal.SizeLimit;
import dev.poolcraft.dispatch.internal.TerminationCheck;
import dev.poolcraft.dispatch.internal.WorkerAdder;
import dev.poolcraft.race.Race;
import dev.poolcraft.race.RaceTest;
import dev.poolcraft.testkit.Tasks;
import dev.poolcraft.testkit.scenario.GeneratedScenarios;
import dev.poolcraft.testkit.scenario.Scenarios;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Scenarios(layer = ExitLayer.class, step = "05.5")
class Step05_05_WorkerExitTest extends GeneratedScenarios {
    private int runs;

    private static void exit(PoolState pool, boolean abruptly, WorkerAdder starter, TerminationCheck termination) {
        new WorkerExit(pool, starter, termination).processWorkerExit(addStandIn(pool), abruptly);
    }

    @ParameterizedTest
    @CsvSource({
        // abruptly, count afterwards
        "false, 2, getTask has counted this worker out already and the count must not drop twice",
        "true, 1, getTask did not count a crashed worker out and so its slot is given back here"
    })
    void everyExitLeavesTheSetButOnlyACrashTheCount(boolean abruptly, int count, String why) {
        PoolState pool = pool(RUNNING, 2, sizes(2, 4));

        exit(pool, abruptly, starterThatAnswers(true), () -> {});

        assertThat(pool.workers().size())
                .as("the worker leaves the set, or the pool would hold on to dead threads")
                .isZero();
        assertThat(pool.ctl().workerCount()).as(why).isEqualTo(count);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void everyExitChecksForTerminationOnceTheWorkerIsGone(boolean abruptly) {
        // Before a normal exit, getTask has given the slot back.
        PoolState pool = pool(SHUTDOWN, abruptly ? 1 : 0, sizes(1, 1));
        List<String> found = new ArrayList<>();
        TerminationCheck check = () -> found.add(
                "count " + pool.ctl().workerCount() + ", set " + pool.workers().size());

        exit(pool, abruptly, starterThatAnswers(true), check);

        assertThat(found)
                .as("every exit calls tryTerminate, once the worker is gone: a shutdown may be waiting for it")
                .endsWith("count 0, set 0");
    }

    @Test
    void aWorkerThatNeedsReplacingGetsOneSpare() {
        for (boolean abruptly : List.of(false, true)) {
            WorkerAdder starter = starterThatAnswers(true);
            exit(pool(RUNNING, 1, sizes(3, 4)), abruptly, starter, () -> {});
            String why =
                    "below the core size, an exit asks for one spare worker within MAXIMUM (with core 0, CORE refuses)";
            verify(starter, description(why)).addWorker(null, SizeLimit.MAXIMUM);
        }
    }

    @Test
    void aWorkerThatWasSurplusIsNotReplaced() {
        WorkerAdder starter = starterThatAnswers(true);
        exit(pool(RUNNING, 2, sizes(2, 4)), false, starter, () -> {});
        String why = "a normal exit that leaves the core size intact starts nobody, or the pool could never shrink";
        verify(starter, never().description(why)).addWorker(any(), any());
    }

    @RaceTest(schedules = 300)
    void theOnlyWorkerCrashesAsATaskArrives(Race race) {
        race.expectUncaught();
        ElasticPool pool = new ElasticPool(sizes(1, 1), new LinkedBlockingQueue<>());
        pool.execute(Tasks.throwing(new IllegalStateException("thrown by a task")));
        pool.execute(() -> runs++);
        race.awaitQuiet();
        race.promise("The task behind one that throws still runs", runs == 1);
        race.promise("The pool has its one worker again", pool.workerCount() == 1);
    }
}
