package dev.poolcraft;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.poolcraft.dispatch.RejectionPolicy;
import dev.poolcraft.executor.TaskCompletionService;
import dev.poolcraft.policy.BlockPolicy;
import dev.poolcraft.policy.CallerRunsPolicy;
import dev.poolcraft.policy.DiscardOldestPolicy;
import dev.poolcraft.policy.DiscardPolicy;
import dev.poolcraft.testkit.BlockingTask;
import dev.poolcraft.testkit.HelperThread;
import dev.poolcraft.testkit.RecordingThreadFactory;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every submission has exactly one fate, and every future that the pool hands out ends. */
class TaskFateTest extends PoolFixture {

    /** With timing, tasks are queued inside wrappers, which no path may trip over. */
    private ThreadPoolBuilder small(boolean wrapped) {
        return wrapped ? small().timing().decorator(task -> task) : small();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aDiscardedFutureIsCancelledOnEveryPath(boolean wrapped) throws Exception {
        ThreadPool pool = full(small(wrapped).rejectionPolicy(new DiscardPolicy()));
        List<Callable<Integer>> one = List.of(() -> 1);
        CompletionService<Integer> completions = new TaskCompletionService<>(pool);
        completions.submit(one.get(0));

        assertThat(completions.take().isCancelled()).isTrue();
        assertThat(pool.submit(NOTHING).isCancelled()).isTrue();
        assertThat(pool.invokeAll(one).get(0).isCancelled()).isTrue();
        assertThatThrownBy(() -> pool.invokeAny(one)).hasCauseInstanceOf(CancellationException.class);
        assertThat(heard).hasSize(4).allMatch(drop -> drop.kind() == Failure.Kind.DROPPED);
    }

    @Test
    void aThrowingTerminatedHookDoesNotCostShutdownNowItsTasks() throws Exception {
        List<Throwable> uncaught = expectUncaught();
        ThreadPool pool = new ThreadPool(small()) {
            @Override
            protected void terminated() {
                throw new IllegalStateException("from the hook");
            }
        };
        pool.getQueue().add(NOTHING);

        assertThat(compute("stopper", pool::shutdownNow).join()).containsExactly(NOTHING);
        assertThat(pool.isTerminated()).isTrue();
        assertThat(uncaught).singleElement().isInstanceOf(IllegalStateException.class);
    }

    @Test
    void aDropThatThePoolCannotCancelIsCountedAndTold() throws Exception {
        ThreadPool pool = full(small().rejectionPolicy(new DiscardPolicy()));
        CompletableFuture.runAsync(NOTHING, pool);
        assertThat(heard.take().task()).isInstanceOf(CompletableFuture.AsynchronousCompletionTask.class);
        assertThat(pool.stats().dropped()).isOne();
        assertThat(pool.stats().rejected()).isOne();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void discardOldestCancelsTheFutureThatItEvicts(boolean wrapped) throws Exception {
        ThreadPool pool = built(small(wrapped).rejectionPolicy(new DiscardOldestPolicy()));
        BlockingTask busy = occupy(pool);
        Future<?> oldest = pool.submit(NOTHING);
        Future<String> newest = pool.submit(() -> "ran");
        busy.release();
        assertThat(oldest.isCancelled()).isTrue();
        assertThat(heard.take().task()).isSameAs(oldest);
        assertThat(newest.get()).isEqualTo("ran");
    }

    @Test
    void discardOldestOnAHandOffQueueDropsTheNewTask() {
        ThreadPool pool = full(small().queueCapacity(0).rejectionPolicy(new DiscardOldestPolicy()));
        assertThat(pool.submit(NOTHING).isCancelled()).isTrue();
    }

    @Test
    void callerRunsRefusesAfterShutdown() {
        RejectionPolicy policy = new CallerRunsPolicy();
        for (ThreadPool pool : List.of(
                built(small().rejectionPolicy(policy)), built(scheduler().rejectionPolicy(policy)))) {
            pool.shutdown();
            assertThatThrownBy(() -> pool.execute(NOTHING)).isInstanceOf(RejectedExecutionException.class);
            assertThatThrownBy(() -> pool.submit(NOTHING)).isInstanceOf(RejectedExecutionException.class);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aFutureThatBeforeExecuteVetoesIsCancelled(boolean wrapped) throws Exception {
        RecordingThreadFactory threads = new RecordingThreadFactory();
        ThreadPool plain = HookedPools.pool(failing, small(wrapped).threadFactory(threads), false);
        ThreadPool timers = HookedPools.scheduler(failing, scheduler().threadFactory(threads), false);
        for (ThreadPool pool : List.of(stopAfterTest(plain), stopAfterTest(timers))) {
            assertThatThrownBy(pool.submit(NOTHING)::get).isInstanceOf(CancellationException.class);
            assertThat(pool.invokeAll(List.of(() -> 1)).get(0).isCancelled()).isTrue();
            assertThatThrownBy(() -> pool.invokeAny(List.of(() -> 1))).isInstanceOf(ExecutionException.class);
        }
        waitUntil(
                "each veto has reached the uncaught exception handler",
                () -> threads.uncaught().size() == 6);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anInterruptedCloseCancelsWhatIsQueued(boolean wrapped) {
        ThreadPool pool = built(small(wrapped));
        occupy(pool);
        Future<?> queued = pool.submit(NOTHING);
        Thread.currentThread().interrupt();
        pool.close();
        assertThat(Thread.interrupted()).isTrue();
        assertThat(queued.isCancelled()).isTrue();
    }

    @Test
    void theBlockingPolicyWaitsForRoom() throws Exception {
        ThreadPool pool = full(small().rejectionPolicy(new BlockPolicy(Duration.ofSeconds(Long.MAX_VALUE))));
        HelperThread<Future<?>> submitter = compute("submitter", () -> pool.submit(NOTHING));
        submitter.awaitBlocked();
        pool.setQueueCapacity(2);
        Runnable accepted = (Runnable) submitter.join();
        assertThat(pool.getQueue()).contains(accepted);
    }

    @Test
    void theBlockingPolicySeesShutdownAndItsTimeLimit() throws Exception {
        ThreadPool pool = full(small().rejectionPolicy(new BlockPolicy(Duration.ofMillis(1))));
        assertThatThrownBy(() -> pool.execute(NOTHING)).hasMessageContaining("queue is full");

        pool.setRejectedExecutionHandler(new BlockPolicy(LONG));
        HelperThread<Void> submitter = start(
                "submitter",
                () -> assertThatThrownBy(() -> pool.execute(NOTHING)).hasMessageContaining("shut down"));
        submitter.awaitBlocked();
        pool.shutdown();
        submitter.join();
        assertThat(pool.getQueue()).hasSize(1);
    }

    @Test
    void aRefusalSaysWhichPoolAndWhy() {
        ThreadPool pool = full(small().name("orders"));
        assertThatThrownBy(() -> pool.execute(NOTHING))
                .hasMessageContainingAll("orders", "RUNNING", "core 1", "maximum 1", "queued 1", "queue is full");
    }

    @Test
    void aPolicyThatThrowsLeavesThePoolWorking() throws Exception {
        ThreadPool pool = built(small().rejectionPolicy((task, view) -> failing.run()));
        BlockingTask busy = occupy(pool);
        Future<String> queued = pool.submit(() -> "ran");
        assertThatThrownBy(() -> pool.execute(NOTHING)).isSameAs(failure);
        busy.release();
        pool.close();
        assertThat(queued.get()).isEqualTo("ran");
    }
}
