package dev.poolcraft.dispatch.internal;

import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.Mockito.description;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.never;
import static org.mockito.Mockito.verify;

import dev.poolcraft.ctl.Ctl;
import dev.poolcraft.ctl.RunState;
import dev.poolcraft.dispatch.PoolView;
import dev.poolcraft.dispatch.RejectionPolicy;
import dev.poolcraft.executor.internal.Deadline;
import dev.poolcraft.race.Race;
import dev.poolcraft.race.RaceTest;
import dev.poolcraft.testkit.HelperThread;
import dev.poolcraft.testkit.Tasks;
import dev.poolcraft.testkit.scenario.GeneratedScenarios;
import dev.poolcraft.testkit.scenario.Scenarios;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.SynchronousQueue;
import org.junit.jupiter.api.Test;

@Scenarios(layer = DispatchLayer.class, step = "04.7")
class Step04_07_ExecuteTest extends GeneratedScenarios {
    private static final Runnable FIRST = Tasks.named("first task");
    private static final Runnable SECOND = Tasks.named("second task");
    private static final Runnable THIRD = Tasks.named("third task");

    private int accepted;

    /** A running pool at its core size of 1. */
    private static HalfPool withOneWorker(int maximum, BlockingQueue<Runnable> queue) {
        return new HalfPool(new Ctl(RunState.RUNNING, 1), 1, maximum, queue);
    }

    private void submit(HalfPool pool, Runnable task) {
        if (pool.dispatcher.tryExecute(task)) {
            accepted++;
        }
    }

    @Test
    void coreThenQueueThenExtraThenRefusal() {
        HalfPool pool = new HalfPool(1, 2, new ArrayBlockingQueue<>(1));

        assertThat(pool.dispatcher.tryExecute(FIRST))
                .as("an empty pool takes a task")
                .isTrue();
        assertThat(pool.takeFirstTasks())
                .as("below the core size, a task gets a new worker")
                .containsExactly(FIRST);
        assertThat(pool.queue).as("a worker's first task skips the queue").isEmpty();

        assertThat(pool.dispatcher.tryExecute(SECOND)).as("the queue has room").isTrue();
        assertThat(pool.queue)
                .as("at the core size, a task is queued before the pool grows")
                .containsExactly(SECOND);
        assertThat(pool.ctl.workerCount())
                .as("the pool does not grow while the queue has room")
                .isEqualTo(1);

        assertThat(pool.dispatcher.tryExecute(THIRD))
                .as("a full queue makes the pool grow before it refuses")
                .isTrue();
        assertThat(pool.takeFirstTasks())
                .as("the extra worker gets the task that did not fit")
                .containsExactly(THIRD);

        assertThat(pool.dispatcher.tryExecute(Tasks.named("one too many")))
                .as("with a full queue and the maximum reached, the task is refused")
                .isFalse();
        assertThat(pool.queue).as("a refusal leaves the queue alone").containsExactly(SECOND);
    }

    @Test
    void aNullTaskIsAnErrorAndStartsNoWorker() {
        HalfPool pool = new HalfPool(1, 1);
        assertThatThrownBy(
                        () -> pool.dispatcher.tryExecute(null),
                        "tryExecute(null) throws: to addWorker, null would mean a spare worker")
                .isInstanceOf(NullPointerException.class);
        assertThatThrownBy(() -> pool.dispatcher.execute(null), "execute(null) throws")
                .isInstanceOf(NullPointerException.class);
        assertThat(pool.ctl.workerCount()).as("nothing was started").isZero();
    }

    @Test
    void thePolicyGetsTheRefusedTaskAndNoOther() {
        RejectionPolicy policy = mock(RejectionPolicy.class);
        PoolView view = mock(PoolView.class);
        Dispatcher dispatcher = new HalfPool(1, 1, new SynchronousQueue<>()).dispatcherWith(policy, view);

        dispatcher.execute(FIRST);
        verify(policy, never().description("an accepted task is not rejected as well"))
                .rejectedExecution(any(), any());
        dispatcher.execute(SECOND);
        verify(policy, description("a refused task goes to the policy, with the view, or it vanishes"))
                .rejectedExecution(SECOND, view);
    }

    @Test
    void whatThePolicyThrowsReachesTheSubmitter() {
        HalfPool pool = HalfPool.at(RunState.SHUTDOWN, 1, 2, 2);
        assertThatThrownBy(
                        () -> pool.dispatcher.execute(FIRST), "a shut-down pool refuses, and this pool's policy throws")
                .isInstanceOf(RejectedExecutionException.class);
        assertThat(pool.queue).as("a refused task is not in the queue").isEmpty();
    }

    @Test
    void withCoreZeroAQueuedTaskGetsAWorker() {
        HalfPool pool = new HalfPool(0, 4);
        pool.dispatcher.execute(FIRST);
        assertThat(pool.workers.size())
                .as("the recheck after the offer starts the worker that the task needs")
                .isEqualTo(1);
    }

    @Test
    void whenNoThreadCanBeMadeATaskIsQueuedOnlyIfAWorkerExists() {
        HalfPool none = new HalfPool(2, 2);
        none.threads = HalfPool.NO_THREADS;
        assertThat(none.dispatcher.tryExecute(FIRST))
                .as("nobody would ever run the task, so it is refused")
                .isFalse();

        HalfPool one = HalfPool.at(RunState.RUNNING, 1, 2, 2);
        one.threads = HalfPool.NO_THREADS;
        assertThat(one.dispatcher.tryExecute(FIRST))
                .as("the second worker failed to start, but the first can run the task")
                .isTrue();
        assertThat(one.queue).as("so the task is queued").containsExactly(FIRST);
    }

    @Test
    void onlyOfferKnowsWhetherTheQueueTakesATask() throws Exception {
        HalfPool handOff = withOneWorker(2, new SynchronousQueue<>());
        HelperThread<Runnable> idleWorker =
                compute("idle worker", handOff.queue::take).awaitBlocked();

        handOff.dispatcher.execute(FIRST);

        assertThat(handOff.takeFirstTasks())
                .as(
                        "a hand-off queue never has capacity, yet its offer reaches an idle worker, so no new one is needed")
                .isEmpty();
        assertThat(idleWorker.join()).isSameAs(FIRST);

        HalfPool growsFirst = withOneWorker(2, new LinkedBlockingQueue<>() {
            @Override
            public boolean offer(Runnable task) {
                return false;
            }
        });

        growsFirst.dispatcher.execute(SECOND);

        assertThat(growsFirst.takeFirstTasks())
                .as("a queue may refuse although it has room, to make its pool grow")
                .containsExactly(SECOND);
    }

    @RaceTest
    void theLoserOfTheLastCoreSlotQueuesItsTask(Race race) {
        HalfPool pool = new HalfPool(1, 2);
        race.endSetUp();
        race.thread("first", () -> submit(pool, FIRST));
        race.thread("second", () -> submit(pool, SECOND));
        race.awaitAll();
        race.promise("A running pool with room in its queue refuses nothing", accepted == 2);
        race.promise(
                "While the queue has room, the pool stays at its core size",
                pool.ctl.workerCount() == 1 && pool.queue.size() == 1);
    }

    @RaceTest
    void aTaskThatRacesShutdownIsNeverStranded(Race race) {
        HalfPool pool = HalfPool.at(RunState.RUNNING, 1, 1, 1);
        race.endSetUp();
        race.thread("submitter", () -> submit(pool, FIRST));
        race.thread("closer", () -> {
            pool.ctl.advanceTo(RunState.SHUTDOWN);
            if (pool.queue.isEmpty()) {
                race.step("the idle worker leaves");
                pool.ctl.removeWorker();
                pool.termination.tryTerminate();
            }
        });
        race.awaitAll();
        race.promise(
                "No accepted task is left in a pool that has ended",
                accepted == 0 || pool.ctl.state() != RunState.TIDYING);
        race.promise("A task is in the queue if it was accepted, and not otherwise", pool.queue.size() == accepted);
    }

    @RaceTest
    void aTaskSubmittedAfterShutdownNeverReachesAWorker(Race race) {
        HalfPool pool = HalfPool.at(RunState.SHUTDOWN, 1, 1, 1);
        race.endSetUp();
        race.thread("submitter", () -> submit(pool, FIRST));
        race.thread(
                "worker",
                () -> race.promise("A task submitted after the shutdown never runs", pool.queue.poll() == null));
        race.awaitAll();
    }

    /** The waiting form of tryExecute is given, and built on this step's. */
    @RaceTest
    void aSubmitterThatWaitsForRoomRechecksToo(Race race) {
        HalfPool pool = withOneWorker(1, new ArrayBlockingQueue<>(1));
        pool.queue.add(FIRST);
        race.endSetUp();
        race.thread(
                "submitter",
                () -> race.promise(
                        "The room that shutdownNow makes in the queue is not for new tasks",
                        !pool.dispatcher.tryExecute(SECOND, Deadline.NEVER)));
        pool.ctl.advanceTo(RunState.STOP);
        pool.queue.poll();
        race.mustFinish("A submitter that waits for room gives up when the pool stops");
        race.awaitAll();
    }

    @RaceTest
    void aSubmitterThatWaitsForRoomNoticesAShutdown(Race race) {
        HalfPool pool = withOneWorker(1, new SynchronousQueue<>());
        race.endSetUp();
        race.thread("submitter", () -> pool.dispatcher.tryExecute(FIRST, Deadline.after(1, MINUTES)));
        pool.ctl.advanceTo(RunState.SHUTDOWN);
        race.awaitAll();
        race.promise(
                "A submitter that waits for room gives up soon after a shutdown",
                race.elapsed().toSeconds() < 1);
    }

    @RaceTest
    void aSubmitterWaitsForRoomUntilItsDeadline(Race race) throws Exception {
        HalfPool pool = withOneWorker(1, new ArrayBlockingQueue<>(1));
        race.promise("With room, the task is taken at once", pool.dispatcher.tryExecute(FIRST, Deadline.NEVER));
        race.promise(
                "Without room, the task is refused at the deadline",
                !pool.dispatcher.tryExecute(SECOND, Deadline.after(1, SECONDS))
                        && race.elapsed().toSeconds() == 1);
        race.endSetUp();
        race.thread("worker", pool.queue::poll);
        race.promise(
                "The task is taken when room appears",
                pool.dispatcher.tryExecute(SECOND, Deadline.NEVER) && pool.queue.contains(SECOND));
    }
}
