package dev.poolcraft;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.poolcraft.executor.TaskCompletionService;
import dev.poolcraft.executor.TaskFuture;
import dev.poolcraft.policy.CallerRunsPolicy;
import dev.poolcraft.policy.DiscardPolicy;
import dev.poolcraft.race.Race;
import dev.poolcraft.race.RaceTest;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionService;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A cancelled future gives its place in a full queue to a live task. */
class CancelledFutureTest extends PoolFixture {
    @Test
    void cancelledFuturesMakeWayForALiveTask() throws Exception {
        List<Callable<Integer>> batch = Collections.nCopies(3, () -> 1);
        for (ThreadPoolBuilder builder : List.of(small(), small().timing(), small().priorities())) {
            ThreadPool pool = built(builder.queueCapacity(3));
            occupy(pool);
            batch.stream().map(pool::submit).toList().forEach(future -> future.cancel(false));
            CompletionService<Integer> completions = new TaskCompletionService<>(pool);
            batch.stream().map(completions::submit).toList().forEach(future -> future.cancel(false));
            batch.forEach(pool::submit);

            assertThat(completions.poll().isCancelled()).isTrue();
            assertThatThrownBy(() -> pool.submit(NOTHING)).isInstanceOf(RejectedExecutionException.class);
        }
    }

    @Test
    void aPoolThatIsReallyFullDoesNotSearchItsQueueToRefuse() {
        AtomicInteger looks = new AtomicInteger();
        ThreadPool pool = built(small().rejectionPolicy(new DiscardPolicy()));
        occupy(pool);
        pool.execute(new TaskFuture<>(() -> 1) {
            @Override
            public boolean isCancelled() {
                looks.incrementAndGet();
                return false;
            }
        });
        IntStream.range(0, 100).forEach(i -> pool.submit(NOTHING));
        assertThat(looks).hasValue(0);
    }

    @Test
    void aTimedInvokeAllFreesItsRoomEvenWithASubclassesFutures() throws Exception {
        ThreadPool pool = builtWithForeignFutures(small().queueCapacity(2));
        occupy(pool);
        pool.invokeAll(List.of(() -> 1, () -> 2), 20, MILLISECONDS);
        assertThat(pool.tryExecute(NOTHING)).isTrue();
    }

    @RaceTest
    void twoSubmittersBothGetTheRoomThatOneOfThemFrees(Race race) throws Exception {
        ThreadPool pool = small().queueCapacity(2).build();
        pool.submit(stuck);
        race.awaitQuiet();
        List.of(pool.submit(NOTHING), pool.submit(NOTHING)).forEach(future -> future.cancel(false));
        race.endSetUp();
        for (String submitter : List.of("first", "second")) {
            race.thread(submitter, () -> race.promise("The queue has room", pool.tryExecute(NOTHING)));
        }
        race.awaitQuiet();
    }

    @RaceTest
    void whoeverSeesAQueuedFutureCancelledCanHaveItsRoom(Race race) throws Exception {
        ThreadPool pool = small().build();
        pool.submit(stuck);
        race.awaitQuiet();
        Future<?> queued = pool.submit(NOTHING);
        race.endSetUp();
        race.thread("canceller", () -> queued.cancel(false));
        boolean tookEarly = pool.tryExecute(NOTHING);
        assertThatThrownBy(queued::get).isInstanceOf(CancellationException.class);
        race.promise("The queue has room", tookEarly || pool.tryExecute(NOTHING));
    }

    @Test
    void aStageThatRetriesACancelledTaskCanHaveItsRoom() {
        ThreadPool pool = built(small());
        occupy(pool);
        CompletableFuture<Integer> queued = pool.submitAsync(() -> 1);
        CompletableFuture<Boolean> retried = queued.handle((value, cancelled) -> pool.tryExecute(NOTHING));
        queued.cancel(false);
        assertThat(retried).isCompletedWithValue(true);
    }

    @Test
    void aQueueThatCannotBeSearchedLeavesTheTaskToThePolicy() {
        ThreadPool pool = stopAfterTest(new ThreadPool(1, 1, 0, DAYS, queueWithNoIterator(), new CallerRunsPolicy()));
        occupy(pool);
        pool.submit(NOTHING).cancel(false);
        List<Thread> ranOn = new ArrayList<>();

        pool.execute(() -> ranOn.add(Thread.currentThread()));

        assertThat(ranOn).containsExactly(Thread.currentThread());
    }
}
