package dev.poolcraft;

import static java.util.concurrent.TimeUnit.DAYS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.poolcraft.policy.DiscardPolicy;
import dev.poolcraft.testkit.BlockingTask;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class SubmitAsyncTest extends PoolFixture {

    @Test
    void itYieldsTheResultOrTheFailureWhichIsAlsoReported() throws Exception {
        for (ThreadPool pool : List.of(built(small()), built(scheduler()))) {
            assertThat(pool.submitAsync(() -> 6).thenApply(six -> six * 7).get())
                    .isEqualTo(42);
            assertThatThrownBy(pool.submitAsync(failingCall)::join).hasCause(failure);
            pool.close();
            assertThat(heard.remove().cause()).isSameAs(failure);
            assertThat(heard).isEmpty();
        }
    }

    @Test
    void itEndsWhenItsTaskIsDroppedOrStopped() {
        ThreadPool pool = built(small().rejectionPolicy(new DiscardPolicy()));
        occupy(pool);
        CompletableFuture<Integer> queued = pool.submitAsync(() -> 1);
        assertThat(pool.submitAsync(() -> 2)).isCancelled();

        abort(pool);

        assertThat(queued).isCancelled();
    }

    @Test
    void cancellingItInterruptsTheTask() throws Exception {
        ThreadPool pool = built(small());
        CountDownLatch started = new CountDownLatch(1);
        CompletableFuture<Boolean> running = pool.submitAsync(() -> {
            started.countDown();
            return new CountDownLatch(1).await(1, DAYS);
        });
        started.await();

        assertThat(running.cancel(true)).isTrue();

        pool.close();
        assertThat(running).isCancelled();
        assertThat(heard).isEmpty();
    }

    @Test
    void aTaskWhoseFutureWasCompletedFromOutsideDoesNotRun() {
        ThreadPool pool = built(small());
        BlockingTask first = occupy(pool);
        AtomicInteger runs = new AtomicInteger();
        CompletableFuture<Integer> queued = pool.submitAsync(runs::incrementAndGet);
        queued.complete(-1);
        first.release();
        pool.close();
        assertThat(runs).hasValue(0);
        assertThat(queued).isCompletedWithValue(-1);
    }

    @Test
    void aFailureLooksAsItDoesFromSupplyAsyncEvenIfItIsACancellation() {
        ThreadPool pool = built(small());
        for (RuntimeException thrown :
                List.of(new CancellationException(), failure, new CompletionException(failure))) {
            Supplier<Object> task = () -> {
                throw thrown;
            };
            assertThat(howItFailed(pool.submitAsync(task::get)))
                    .isEqualTo(howItFailed(CompletableFuture.supplyAsync(task, Runnable::run)));
        }
    }

    private static List<Object> howItFailed(CompletableFuture<?> future) {
        Throwable handled = future.handle((value, thrown) -> thrown).join();
        return Arrays.asList(
                future.isCancelled(),
                handled.getClass(),
                handled.getCause(),
                catchThrowable(future::get).getCause());
    }
}
