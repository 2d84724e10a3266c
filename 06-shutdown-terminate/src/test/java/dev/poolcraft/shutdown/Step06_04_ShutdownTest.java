package dev.poolcraft.shutdown;

import static dev.poolcraft.ctl.RunState.RUNNING;
import static dev.poolcraft.ctl.RunState.SHUTDOWN;
import static dev.poolcraft.ctl.RunState.TERMINATED;
import static dev.poolcraft.testkit.Tasks.TASK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.poolcraft.ctl.RunState;
import dev.poolcraft.race.Race;
import dev.poolcraft.race.RaceTest;
import dev.poolcraft.testkit.Tasks;
import dev.poolcraft.testkit.scenario.GeneratedScenarios;
import dev.poolcraft.testkit.scenario.Scenarios;
import dev.poolcraft.worker.Worker;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Scenarios(layer = TerminationLayer.class, step = "06.4")
class Step06_04_ShutdownTest extends GeneratedScenarios {
    private final List<String> calls = new ArrayList<>();

    @Test
    void shutdownReturnsAtOnceAndLeavesTheWorkAlone() {
        StagedPool pool = new StagedPool(RUNNING, TASK);
        Worker busy = pool.addBusyStandIn();
        pool.termination.shutdown();
        pool.assertState(SHUTDOWN, "a pool with work left stays at SHUTDOWN");
        assertThat(pool.queue)
                .as("queued tasks stay: they were accepted, and will run")
                .containsExactly(TASK);
        assertThat(busy.thread().isInterrupted())
                .as("an orderly shutdown interrupts no running task")
                .isFalse();
        pool.assertMainLockIsFree("the main lock is free again, or no worker could leave");
    }

    @Test
    void everyIdleWorkerIsWoken() {
        StagedPool pool = new StagedPool(RUNNING);
        pool.addIdleStandIn();
        pool.addIdleStandIn();
        pool.addIdleStandIn();
        pool.termination.shutdown();
        assertThat(pool.interruptedWorkers())
                .as("all three idle workers are woken, so that they leave together and not one after another")
                .isEqualTo(3);
    }

    @Test
    void aPoolWithNoWorkersTerminatesAtOnce() {
        StagedPool pool = new StagedPool(RUNNING);
        pool.termination.shutdown();
        pool.assertState(TERMINATED, "with no worker to do it later, shutdown itself must end the pool");
    }

    @ParameterizedTest
    @CsvSource({"RUNNING, SHUTDOWN", "SHUTDOWN, SHUTDOWN", "STOP, STOP"})
    void everyCallRunsTheHookAfterTheStateHasMoved(RunState from, RunState to) {
        StagedPool pool = new StagedPool(from);
        pool.addBusyStandIn();
        pool.onShutdown = () -> calls.add("onShutdown in " + pool.ctl.state());

        pool.termination.shutdown();

        pool.assertState(to, "shutdown moves a running pool on, and takes no pool back");
        assertThat(calls)
                .as("from %s too, the hook runs, and after the move: a scheduler drops its timers in it", from)
                .containsExactly("onShutdown in " + to);
    }

    @Test
    void aSecondCallChecksForTerminationAgain() {
        StagedPool pool = new StagedPool(RUNNING, TASK);
        pool.termination.shutdown();
        pool.queue.clear();
        pool.termination.shutdown();
        pool.assertState(TERMINATED, "each shutdown checks for termination: a user may have emptied the queue since");
    }

    @Test
    void aHookThatThrowsLeavesTheLockFree() {
        StagedPool pool = new StagedPool(RUNNING);
        pool.onShutdown = Tasks.throwing(new IllegalStateException("thrown by the hook"));
        assertThatThrownBy(pool.termination::shutdown, "what the hook throws reaches the caller")
                .hasMessage("thrown by the hook");
        pool.assertMainLockIsFree("the main lock is freed in a finally, or no worker could ever leave");
    }

    @RaceTest
    void noWorkerIsWokenTooSoon(Race race) {
        StagedPool pool = new StagedPool(RUNNING);
        // These workers pass on no interrupt as they leave, so each depends on the one from shutdown.
        pool.startWorker(null, () -> {});
        pool.startWorker(null, () -> {});
        race.awaitQuiet();
        race.endSetUp();
        pool.termination.shutdown();
        race.awaitQuiet();
        race.promise("Every worker that shutdown wakes sees the new state, and leaves", pool.ctl.workerCount() == 0);
    }

    @RaceTest
    void thePoolCannotEndInTheMiddleOfAShutdown(Race race) {
        StagedPool pool = new StagedPool(RUNNING);
        pool.onShutdown = () -> calls.add("onShutdown");
        pool.onTerminated = () -> calls.add("terminated");
        pool.startWorker(null);
        pool.termination.shutdown();
        race.awaitQuiet();
        race.promise(
                "The pool terminates, and onShutdown comes before terminated",
                calls.equals(List.of("onShutdown", "terminated")));
    }
}
