package dev.poolcraft.dispatch.internal;

import static dev.poolcraft.testkit.Tasks.TASK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.poolcraft.ctl.Ctl;
import dev.poolcraft.ctl.RunState;
import dev.poolcraft.race.Race;
import dev.poolcraft.race.RaceTest;
import dev.poolcraft.testkit.Tasks;
import dev.poolcraft.testkit.scenario.GeneratedScenarios;
import dev.poolcraft.testkit.scenario.Scenarios;
import dev.poolcraft.worker.Worker;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Scenarios(layer = DispatchLayer.class, step = "04.2")
class Step04_02_RegisterTest extends GeneratedScenarios {
    @ParameterizedTest
    @CsvSource({
        // state, has a first task, joins
        "RUNNING, true, true, the worker holds its slot already and so only the state can keep it out",
        "SHUTDOWN, true, false, the pool shut down while the thread was being made and takes no first task",
        "STOP, true, false, the pool stopped while the thread was being made and takes no first task",
        "SHUTDOWN, false, true, without this worker the queued task would never run"
    })
    void theStateIsCheckedAgain(RunState state, boolean hasTask, boolean joins, String why) {
        HalfPool pool = HalfPool.at(state, 1, 1, 1);
        pool.queue.add(Tasks.named("queued"));
        Runnable firstTask = hasTask ? TASK : null;
        Worker worker = pool.newWorker(firstTask);

        assertThat(pool.starter.register(worker, firstTask)).as(why).isEqualTo(joins);

        assertThat(pool.workers.snapshot().contains(worker))
                .as("register returned %s, which must say whether the worker is in the set", joins)
                .isEqualTo(joins);
        assertThat(pool.workers.mainLock().isLocked())
                .as("the main lock is freed on every path")
                .isFalse();
        assertThat(pool.ctl.workerCount())
                .as("the slot is the caller's business, so the count stays as it was")
                .isEqualTo(1);
        assertThat(worker.thread().getState())
                .as("starting the thread is the caller's business")
                .isEqualTo(Thread.State.NEW);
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
}
