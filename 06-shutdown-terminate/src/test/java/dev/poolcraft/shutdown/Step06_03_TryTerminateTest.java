package dev.poolcraft.shutdown;

import static dev.poolcraft.ctl.RunState.RUNNING;
import static dev.poolcraft.ctl.RunState.SHUTDOWN;
import static dev.poolcraft.ctl.RunState.STOP;
import static dev.poolcraft.testkit.Tasks.TASK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.ctl.RunState;
import dev.poolcraft.race.Race;
import dev.poolcraft.race.RaceTest;
import dev.poolcraft.testkit.scenario.GeneratedScenarios;
import dev.poolcraft.testkit.scenario.Scenarios;
import dev.poolcraft.worker.Worker;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Scenarios(layer = TerminationLayer.class, step = "06.3")
class Step06_03_TryTerminateTest extends GeneratedScenarios {
    private static RunState stateAfterTrying(StagedPool pool) {
        pool.termination.tryTerminate();
        return pool.ctl.state();
    }

    @ParameterizedTest
    @CsvSource({
        // state, a task is queued, state afterwards
        "SHUTDOWN, false, TERMINATED, with no task and no worker nothing is left to wait for",
        "STOP, false, TERMINATED, with no worker nothing is left to wait for",
        "SHUTDOWN, true, SHUTDOWN, a queued task must still run even if its worker has yet to be started",
        "STOP, true, TERMINATED, no queued task will run and so none is waited for"
    })
    void aPoolWithNoWorkerEndsUnlessATaskMustStillRun(RunState from, boolean queued, RunState to, String why) {
        StagedPool pool = queued ? new StagedPool(from, TASK) : new StagedPool(from);

        assertThat(stateAfterTrying(pool)).as("under %s %s", from, why).isEqualTo(to);
    }

    @Test
    void aPoolThatStillHasWorkIsLeftAlone() {
        for (StagedPool pool : List.of(new StagedPool(RUNNING), new StagedPool(SHUTDOWN, TASK))) {
            RunState before = pool.ctl.state();
            Worker idle = pool.addIdleStandIn();
            assertThat(stateAfterTrying(pool))
                    .as("a pool that may have more to do keeps its state")
                    .isEqualTo(before);
            assertThat(idle.thread().isInterrupted())
                    .as("under %s with work to come no worker is woken: it would only restart its keep-alive", before)
                    .isFalse();
        }
    }

    @Test
    void whileWorkersRemainOneIdleWorkerIsWoken() {
        for (RunState state : List.of(SHUTDOWN, STOP)) {
            StagedPool pool = new StagedPool(state);
            Worker busy = pool.addBusyStandIn();
            pool.addIdleStandIn();
            pool.addIdleStandIn();
            assertThat(stateAfterTrying(pool))
                    .as("a pool with workers has not terminated")
                    .isEqualTo(state);
            assertThat(busy.thread().isInterrupted())
                    .as("a running task is not disturbed")
                    .isFalse();
            assertThat(pool.interruptedWorkers())
                    .as("under %s exactly one idle worker is woken: it wakes the next as it leaves", state)
                    .isEqualTo(1);
        }
    }

    @RaceTest
    void twoWorkersGoForTheLastTask(Race race) {
        StagedPool pool = new StagedPool(SHUTDOWN, TASK);
        pool.startBusyWorker();
        pool.startBusyWorker();
        race.awaitQuiet();
        race.endSetUp();
        pool.finish.release(2);
        race.awaitQuiet();
        race.promise("The worker that missed the last task is woken, and the pool terminates", pool.isTerminated());
    }

    @RaceTest(schedules = 200)
    void oneCallReachesEverySleeperInTurn(Race race) {
        StagedPool pool = new StagedPool(RUNNING);
        for (int i = 0; i < 3; i++) {
            pool.startWorker(null);
        }
        race.awaitQuiet();
        pool.ctl.advanceTo(SHUTDOWN);
        race.endSetUp();
        pool.termination.tryTerminate();
        race.awaitQuiet();
        race.promise("Each worker that leaves wakes the next, until the pool terminates", pool.isTerminated());
    }

    @RaceTest
    void aTaskAndAShutdownArriveDuringTheCheck(Race race) {
        StagedPool pool = new StagedPool(RUNNING);
        race.thread("checker", pool.termination::tryTerminate);
        pool.queue.add(TASK);
        pool.ctl.advanceTo(SHUTDOWN);
        race.awaitAll();
        race.promise("A pool does not terminate with an accepted task in its queue", !pool.isTerminated());
    }
}
