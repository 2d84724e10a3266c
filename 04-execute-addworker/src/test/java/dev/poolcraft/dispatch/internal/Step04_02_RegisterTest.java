package dev.poolcraft.dispatch.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.poolcraft.ctl.Ctl;
import dev.poolcraft.ctl.RunState;
import dev.poolcraft.race.Race;
import dev.poolcraft.race.RaceTest;
import dev.poolcraft.testkit.scenario.GeneratedScenarios;
import dev.poolcraft.testkit.scenario.Layer;
import dev.poolcraft.worker.Worker;
import java.util.List;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;

class Step04_02_RegisterTest extends GeneratedScenarios {
    private static final Runnable TASK = HalfPool.task("task");

    private static boolean register(HalfPool pool, Runnable firstTask) {
        Worker worker = pool.newWorker(firstTask);
        boolean registered = pool.starter.register(worker, firstTask);
        assertThat(pool.workers.snapshot().contains(worker))
                .as("register returned %s, which must say whether the worker is in the set", registered)
                .isEqualTo(registered);
        assertThat(pool.workers.mainLock().isLocked())
                .as("the main lock is freed on every path")
                .isFalse();
        assertThat(pool.ctl.workerCount())
                .as("the slot is the caller's business, so the count stays as it was")
                .isEqualTo(1);
        assertThat(worker.thread().getState())
                .as("starting the thread is the caller's business")
                .isEqualTo(Thread.State.NEW);
        return registered;
    }

    @Test
    void aRunningPoolTakesTheWorker() {
        assertThat(register(HalfPool.at(RunState.RUNNING, 1, 1, 1), TASK))
                .as("the worker holds its slot already, so only the state can keep it out")
                .isTrue();
    }

    @Test
    void theStateIsCheckedAgain() {
        for (RunState state : List.of(RunState.SHUTDOWN, RunState.STOP)) {
            HalfPool pool = HalfPool.at(state, 1, 1, 1);
            pool.queue.add(HalfPool.task("queued"));
            assertThat(register(pool, TASK))
                    .as("the pool reached %s while the thread was being made, so it takes no first task", state)
                    .isFalse();
        }
    }

    @Test
    void aShutDownPoolStillTakesAWorkerForItsQueue() {
        HalfPool pool = HalfPool.at(RunState.SHUTDOWN, 1, 1, 1);
        pool.queue.add(TASK);
        assertThat(register(pool, null))
                .as("without this worker the queued task would never run")
                .isTrue();
    }

    @Test
    void theMainLockIsFreedEvenIfTheQueueThrows() {
        HalfPool pool = new HalfPool(new Ctl(RunState.SHUTDOWN, 1), 1, 1, new LinkedBlockingQueue<>() {
            @Override
            public int size() {
                throw new IllegalStateException("thrown by a user's queue");
            }
        });

        Throwable unused = catchThrowable(() -> pool.starter.register(pool.newWorker(null), null));

        assertThat(pool.workers.mainLock().isLocked())
                .as("unlock in a finally: admitsWorker asks the queue, which is the user's code")
                .isFalse();
    }

    @RaceTest
    void noWorkerJoinsAfterThePoolHasStopped(Race race) {
        HalfPool pool = HalfPool.at(RunState.RUNNING, 1, 1, 1);
        Worker worker = pool.newWorker(TASK);
        race.endSetUp();
        race.thread("submitter", () -> pool.starter.register(worker, TASK));
        int told = pool.moveTo(RunState.STOP);
        race.awaitAll();
        race.promise("A worker is in the set when the pool stops, or never joins it", pool.workers.size() == told);
    }

    @Override
    protected Layer layer(Race race) {
        return new DispatchLayer(race, "04.2");
    }
}
