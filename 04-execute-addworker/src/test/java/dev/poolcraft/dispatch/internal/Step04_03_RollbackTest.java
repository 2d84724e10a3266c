package dev.poolcraft.dispatch.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.ctl.RunState;
import dev.poolcraft.race.Race;
import dev.poolcraft.race.RaceTest;
import dev.poolcraft.testkit.scenario.GeneratedScenarios;
import dev.poolcraft.testkit.scenario.Scenarios;
import dev.poolcraft.worker.Worker;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Scenarios(layer = DispatchLayer.class, step = "04.3")
class Step04_03_RollbackTest extends GeneratedScenarios {
    @Test
    void aWorkerThatJoinedLeavesTheSetAndTheCount() {
        HalfPool pool = HalfPool.at(RunState.RUNNING, 2, 2, 2);
        Worker healthy = pool.newWorker(null);
        Worker failed = pool.newWorker(null);
        pool.workers.add(healthy);
        pool.workers.add(failed);
        pool.starter.addWorkerFailed(failed);
        assertThat(pool.workers.snapshot())
                .as("a worker whose thread never ran cannot remove itself")
                .containsExactly(healthy);
        assertThat(pool.ctl.workerCount())
                .as("one slot is given back, or the pool is a worker short for ever")
                .isEqualTo(1);
    }

    @Test
    void theSlotIsGivenBackHoweverEarlyTheStartFailed() {
        HalfPool pool = HalfPool.at(RunState.RUNNING, 2, 2, 2);
        pool.starter.addWorkerFailed(null);
        assertThat(pool.ctl.workerCount())
                .as("the slot was reserved before there was any worker")
                .isEqualTo(1);
        pool.starter.addWorkerFailed(pool.newWorker(null));
        assertThat(pool.ctl.workerCount())
                .as("a worker that never joined the set held a slot too")
                .isZero();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void terminationIsCheckedWhenAllIsUndone(boolean hadAWorker) {
        HalfPool pool = HalfPool.at(RunState.SHUTDOWN, 1, 1, 1);
        Worker failed = hadAWorker ? pool.newWorker(null) : null;
        if (hadAWorker) {
            pool.workers.add(failed);
        }
        List<String> seen = new ArrayList<>();
        pool.termination = () -> seen.add("count " + pool.ctl.workerCount() + ", set " + pool.workers.size());

        pool.starter.addWorkerFailed(failed);

        assertThat(seen)
                .as("call tryTerminate last, worker or none: the slot alone kept the pool from terminating")
                .contains("count 0, set 0");
    }

    @RaceTest
    void aRollbackRacesAShutdown(Race race) {
        HalfPool pool = HalfPool.at(RunState.RUNNING, 1, 1, 1);
        race.endSetUp();
        race.thread("submitter", () -> pool.starter.addWorkerFailed(null));
        race.thread("closer", () -> pool.moveTo(RunState.SHUTDOWN));
        race.awaitAll();
        race.promise(
                "A shut-down pool whose only worker failed to start terminates", pool.ctl.state() == RunState.TIDYING);
    }
}
