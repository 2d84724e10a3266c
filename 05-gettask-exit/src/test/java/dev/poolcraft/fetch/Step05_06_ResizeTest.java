package dev.poolcraft.fetch;

import static dev.poolcraft.ctl.RunState.RUNNING;
import static dev.poolcraft.fetch.Fixtures.addStandIn;
import static dev.poolcraft.fetch.Fixtures.pool;
import static dev.poolcraft.fetch.Fixtures.sizes;
import static dev.poolcraft.fetch.Fixtures.starterThatAnswers;
import static dev.poolcraft.fetch.Fixtures.tasks;
import static dev.poolcraft.testkit.Tasks.TASK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.Mockito.description;
import static org.mockito.Mockito.never;
import static org.mockito.Mockito.times;
import static org.mockito.Mockito.verify;

import dev.poolcraft.ctl.PoolLimits;
import dev.poolcraft.dispatch.internal.PoolState;
import dev.poolcraft.dispatch.internal.SizeLimit;
import dev.poolcraft.dispatch.internal.WorkerAdder;
import dev.poolcraft.race.Race;
import dev.poolcraft.race.RaceTest;
import dev.poolcraft.testkit.scenario.GeneratedScenarios;
import dev.poolcraft.testkit.scenario.Scenarios;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.SynchronousQueue;
import org.junit.jupiter.api.Test;

@Scenarios(layer = ResizeLayer.class, step = "05.6")
class Step05_06_ResizeTest extends GeneratedScenarios {
    private static WorkerAdder resize(PoolState pool, int core, int maximum) {
        WorkerAdder starter = starterThatAnswers(true);
        new Resizer(pool, starter).changeLimits(limits -> limits.withSizes(core, maximum));
        return starter;
    }

    @Test
    void theNewLimitsReplaceTheOld() {
        PoolState pool = pool(RUNNING, 2, sizes(1, 2));
        resize(pool, 1, 1);
        assertThat(pool.limits().get())
                .as("the pool's limits are what the function returned")
                .isEqualTo(sizes(1, 1));
        assertThat(pool.ctl().workerCount())
                .as("resizing leaves the count alone: each worker counts itself out in getTask")
                .isEqualTo(2);
    }

    @Test
    void aChangeThatThrowsChangesNothing() {
        PoolState pool = pool(RUNNING, 0, sizes(1, 2));
        assertThatThrownBy(() -> resize(pool, 3, 2), "the caller hears that core 3 is above maximum 2")
                .isInstanceOf(IllegalArgumentException.class);
        assertThat(pool.limits().get())
                .as("a refused change leaves the old limits")
                .isEqualTo(sizes(1, 2));
    }

    @Test
    void aLargerCoreStartsAWorkerForEachQueuedTask() {
        WorkerAdder starter = resize(pool(RUNNING, 1, sizes(1, 9), TASK, TASK), 6, 9);
        String why = "core 1 -> 6 with 2 tasks queued starts 2 spare workers within CORE: one for each task";
        verify(starter, times(2).description(why)).addWorker(null, SizeLimit.CORE);
    }

    @Test
    void noMoreWorkersStartThanTheCoreGrew() {
        verify(
                        resize(pool(RUNNING, 1, sizes(1, 9), TASK, TASK, TASK), 3, 9),
                        times(2).description("core 1 -> 3 asks for 2 workers, however long the queue"))
                .addWorker(null, SizeLimit.CORE);
        verify(
                        resize(pool(RUNNING, 1, sizes(1, 2), TASK), 1, 9),
                        never().description("a larger maximum starts nobody: it matters only when the queue is full"))
                .addWorker(any(), any());
    }

    @Test
    void startingStopsAtTheFirstFailure() {
        WorkerAdder starter = starterThatAnswers(false);
        new Resizer(pool(RUNNING, 1, sizes(1, 9), TASK, TASK), starter).changeLimits(limits -> limits.withSizes(6, 9));
        verify(starter, description("once a worker has failed to start, no other is asked for"))
                .addWorker(any(), any());
    }

    @Test
    void workersThatTakeTasksAtOnceDoNotCutTheGrowthShort() {
        PoolState pool = pool(RUNNING, 1, sizes(1, 9_000), tasks(2_000));
        WorkerAdder takesATask = (task, limit) -> pool.queue().poll() != null;

        new Resizer(pool, takesATask).changeLimits(limits -> limits.withSizes(2_001, 9_000));

        assertThat(pool.queue().size())
                .as("tasks left without a worker: each of the 2,000 gets one, although each start shortens the queue")
                .isZero();
    }

    @Test
    void oneChangeCanBothGrowAndTighten() {
        PoolState pool = pool(RUNNING, 1, sizes(2, 8), TASK);
        Thread idle = addStandIn(pool).thread();
        verify(resize(pool, 3, 4), description("the core size grew, so the queued task gets a worker"))
                .addWorker(null, SizeLimit.CORE);
        assertThat(idle.isInterrupted())
                .as("the maximum went down, so idle workers are woken even though the core size grew")
                .isTrue();
    }

    @Test
    void idleWorkersAreWokenJustIfSomeLimitGotTighter() {
        for (PoolLimits before : Fixtures.everyLimits()) {
            for (PoolLimits after : Fixtures.everyLimits()) {
                PoolState pool = pool(RUNNING, 1, before);
                Thread idle = addStandIn(pool).thread();
                Thread alsoIdle = addStandIn(pool).thread();

                new Resizer(pool, (task, limit) -> true).changeLimits(limits -> after);

                assertThat(alsoIdle.isInterrupted())
                        .as("every idle worker is woken, or none: each has to look at the limits for itself")
                        .isEqualTo(idle.isInterrupted());
                assertThat(idle.isInterrupted())
                        .as(
                                "idle workers are woken if a size or the keep-alive went down or the core time-out came on,"
                                        + " and otherwise not, since waking restarts their keep-alive (from %s to %s)",
                                before, after)
                        .isEqualTo(after.core() < before.core()
                                || after.maximum() < before.maximum()
                                || after.keepAliveNanos() < before.keepAliveNanos()
                                || (after.coreTimesOut() && !before.coreTimesOut()));
            }
        }
    }

    @RaceTest(schedules = 200)
    void idleWorkersNoticeALowerMaximum(Race race) {
        ElasticPool pool = new ElasticPool(sizes(1, 2), new SynchronousQueue<>());
        Semaphore finish = new Semaphore(0);
        pool.execute(finish::acquireUninterruptibly);
        pool.execute(finish::acquireUninterruptibly);
        finish.release(2);
        race.awaitQuiet();
        race.endSetUp();
        pool.changeLimits(limits -> limits.withSizes(1, 1));
        race.awaitQuiet();
        race.promise("An idle worker above the new maximum leaves at once", pool.workerCount() == 1);
    }

    @RaceTest(schedules = 200)
    void resizingInterruptsNoTask(Race race) {
        ElasticPool pool = new ElasticPool(sizes(1, 2), new LinkedBlockingQueue<>());
        pool.execute(() -> {
            race.step("the task runs");
            race.promise("Resizing never interrupts a running task", !Thread.interrupted());
        });
        pool.changeLimits(limits -> limits.withSizes(0, 1));
        race.awaitQuiet();
    }

    @RaceTest
    void ofTwoChangesAtOnceNeitherIsLost(Race race) {
        PoolState pool = pool(RUNNING, 0, sizes(1, 2));
        Resizer resizer = new Resizer(pool, (task, limit) -> true);
        race.thread("first", () -> resizer.changeLimits(limits -> limits.withSizes(1, 8)));
        race.thread("second", () -> resizer.changeLimits(limits -> limits.withCoreTimesOut(true)));
        race.awaitAll();
        race.promise(
                "Both changes take effect",
                pool.limits().get().equals(sizes(1, 8).withCoreTimesOut(true)));
    }
}
