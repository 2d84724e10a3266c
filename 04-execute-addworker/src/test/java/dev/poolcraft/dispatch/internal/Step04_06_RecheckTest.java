package dev.poolcraft.dispatch.internal;

import static dev.poolcraft.testkit.Tasks.TASK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.ctl.RunState;
import dev.poolcraft.race.Race;
import dev.poolcraft.race.RaceTest;
import dev.poolcraft.testkit.scenario.GeneratedScenarios;
import dev.poolcraft.testkit.scenario.Scenarios;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

@Scenarios(layer = DispatchLayer.class, step = "04.6")
class Step04_06_RecheckTest extends GeneratedScenarios {
    private int accepted;

    private static boolean queueAndRecheck(HalfPool pool) {
        pool.queue.add(TASK);
        return pool.dispatcher.recheck(TASK);
    }

    private static void assertTakenBack(HalfPool pool, String why) {
        List<Runnable> removed = new ArrayList<>();
        pool.remover = task -> pool.queue.remove(task) && removed.add(task);

        assertThat(queueAndRecheck(pool)).as(why).isFalse();
        assertThat(removed)
                .as("the task is taken back through the remover, which also checks for termination")
                .containsExactly(TASK);
    }

    /** The part of execute that leads up to the recheck. */
    private void submit(HalfPool pool) {
        if (pool.ctl.read().isRunning() && queueAndRecheck(pool)) {
            accepted++;
        }
    }

    @Test
    void ensureWorkerFailsOnlyIfItsOwnStartDoes() {
        HalfPool pool = new HalfPool(0, 4);
        pool.queue.add(TASK);
        pool.threads = HalfPool.NO_THREADS;
        assertThat(pool.starter.ensureWorker())
                .as("ensureWorker should return false: a worker was needed, and no thread could be made")
                .isFalse();
        pool.threads = Thread::new;
        assertThat(pool.starter.ensureWorker())
                .as("ensureWorker should return true: a worker was needed, and has started")
                .isTrue();
        assertThat(pool.starter.ensureWorker())
                .as("ensureWorker should return true when reserveSlot fails: whoever holds the slot sees to the queue")
                .isTrue();
        assertThat(pool.workers.size())
                .as("ensureWorker starts one worker, never a second")
                .isEqualTo(1);
    }

    @Test
    void inARunningPoolWithAWorkerNothingNeedsDoing() {
        HalfPool pool = HalfPool.at(RunState.RUNNING, 1, 1, 4);
        assertThat(queueAndRecheck(pool))
                .as("nothing has changed, so the task stays accepted")
                .isTrue();
        assertThat(pool.queue).as("the task waits in the queue").containsExactly(TASK);
        assertThat(pool.ctl.workerCount())
                .as("a queued task does not make the pool grow")
                .isEqualTo(1);
    }

    @Test
    void aPoolThatHasShutDownGivesTheTaskBack() {
        for (RunState state : List.of(RunState.SHUTDOWN, RunState.STOP)) {
            assertTakenBack(
                    HalfPool.at(state, 1, 1, 1),
                    "under " + state + " the task is refused: the workers may all be leaving");
        }
    }

    @Test
    void aTaskThatHasLeftTheQueueWasAccepted() {
        for (int workers = 0; workers <= 1; workers++) {
            HalfPool pool = HalfPool.at(RunState.SHUTDOWN, workers, 1, 1);
            assertThat(pool.dispatcher.recheck(TASK))
                    .as(
                            "a worker got the task first, so it runs and must not be refused as well (workers left: %d)",
                            workers)
                    .isTrue();
        }
    }

    @Test
    void aPoolWithNoWorkerGetsOne() {
        HalfPool pool = new HalfPool(0, 4);
        assertThat(queueAndRecheck(pool))
                .as("the task stays accepted, even with a core size of 0")
                .isTrue();
        assertThat(pool.workers.size()).as("a queued task needs a worker").isEqualTo(1);
        assertThat(pool.takeFirstTasks())
                .as("the task is in the queue; as a first task too, it would run twice")
                .isEmpty();
        assertThat(pool.queue).as("the task waits in the queue").containsExactly(TASK);
    }

    @Test
    void ifNoWorkerCanBeHadTheTaskIsTakenBack() {
        HalfPool pool = new HalfPool(0, 4);
        pool.threads = HalfPool.NO_THREADS;

        assertTakenBack(pool, "a task that nobody will run must be refused");
    }

    @Test
    void aTaskThatLeftTheQueueDuringAFailedStartWasAccepted() {
        HalfPool pool = new HalfPool(0, 4);
        pool.threads = HalfPool.NO_THREADS;
        pool.failures = cause -> pool.queue.clear();
        assertThat(queueAndRecheck(pool))
                .as(
                        "the task left the queue while the start was failing, so another thread has it and it cannot be refused")
                .isTrue();
    }

    @RaceTest
    void aTaskQueuedAsThePoolStopsIsEitherRefusedOrHandedBack(Race race) {
        HalfPool pool = HalfPool.at(RunState.RUNNING, 1, 1, 1);
        List<Runnable> handedBack = new ArrayList<>();
        race.endSetUp();
        race.thread("submitter", () -> submit(pool));
        race.thread("stopper", () -> {
            pool.ctl.advanceTo(RunState.STOP);
            pool.queue.drainTo(handedBack);
        });
        race.awaitAll();
        race.promise(
                "A task is either refused or handed back by shutdownNow, and never both",
                accepted == handedBack.size());
        race.promise("Nothing stays in a stopped pool's queue", pool.queue.isEmpty());
    }

    @RaceTest
    void aTaskQueuedAsTheLastWorkerLeavesGetsAnother(Race race) {
        HalfPool pool = HalfPool.at(RunState.RUNNING, 1, 0, 1);
        race.endSetUp();
        race.thread("submitter", () -> submit(pool));
        race.thread("leaver", () -> {
            pool.ctl.removeWorker();
            if (!pool.queue.isEmpty()) {
                pool.starter.addSpareWorker(SizeLimit.MAXIMUM);
            }
        });
        race.awaitAll();
        race.promise("A queued task has a worker", pool.workers.size() == 1);
        race.promise("A running pool with room accepts the task", accepted == 1);
    }

    @RaceTest(preemptions = 3)
    void aWorkerComesAndCrashesDuringTheRecheck(Race race) {
        HalfPool pool = new HalfPool(0, 1);
        pool.queue.add(TASK);
        race.endSetUp();
        race.thread("other", () -> {
            if (pool.starter.reserveSlot(null, SizeLimit.ONE)) {
                // Its worker crashes at once, and has yet to be replaced.
                pool.ctl.removeWorker();
            }
        });
        race.promise(
                "A running pool refuses a queued task only if a thread could not be made",
                pool.dispatcher.recheck(TASK));
    }
}
