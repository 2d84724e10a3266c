package dev.poolcraft;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.poolcraft.executor.TaskCompletionService;
import dev.poolcraft.executor.TaskFuture;
import dev.poolcraft.jdk.PoolcraftExecutor;
import dev.poolcraft.policy.BlockPolicy;
import dev.poolcraft.policy.CallerRunsPolicy;
import dev.poolcraft.policy.DiscardOldestPolicy;
import dev.poolcraft.policy.DiscardPolicy;
import dev.poolcraft.race.Race;
import dev.poolcraft.race.RaceTest;
import dev.poolcraft.testkit.Gate;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionService;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What a pool promises about taking a task holds on every way in, and no tuning holds a task back. */
class AdmissionRaceTest extends PoolFixture {
    private final List<String> ran = new ArrayList<>();

    @RaceTest
    void noTaskOvertakesInASinglePoolAfterACrash(Race race) throws Exception {
        race.expectUncaught();
        boolean waitsForRoom = race.choose(2) == 1;
        race.given(waitsForRoom ? "the submitter waits for room" : "the queue has room");
        ThreadPool pool = Pools.single(waitsForRoom ? 1 : 9);
        pool.setFailureListener(heard::add);
        pool.setRejectedExecutionHandler(new BlockPolicy(LONG));
        Gate crash = crashLater(pool);
        pool.execute(() -> ran.add("queued"));
        race.awaitQuiet();
        race.endSetUp();
        crash.open();
        pool.execute(() -> ran.add("later"));
        race.awaitQuiet();
        race.promise("Tasks run in order of arrival", ran.equals(List.of("queued", "later")));
    }

    @Test
    void aSinglePoolRefusesAPolicyThatWouldRunTasksOutOfTurn() {
        ThreadPool pool = stopAfterTest(Pools.single(1));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> pool.setRejectedExecutionHandler(new CallerRunsPolicy()))
                .withMessageContaining("BlockPolicy");
    }

    @RaceTest
    void aWorkerWhoseTaskHasEndedCountsAsFree(Race race) throws Exception {
        race.letTimePass();
        ThreadPool pool = Pools.cached(1);
        for (int i = 0; i < 3; i++) {
            pool.submit(NOTHING).get();
        }
        race.promise("One caller at a time is never refused", pool.stats().rejected() == 0);
    }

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

    @RaceTest(preemptions = 0)
    void evictionsDoNotKeepAnIdleWorkerFromItsTask(Race race) throws Exception {
        ThreadPool pool = small().rejectionPolicy(new DiscardOldestPolicy()).build();
        pool.prestartCoreThread();
        race.awaitQuiet();
        pool.execute(() -> ran.add("evicted"));
        pool.execute(() -> ran.add("kept"));
        race.awaitQuiet();
        race.promise("The idle worker starts at once", ran.contains("kept"));
    }

    /** Once they are due, {@code TimerWheelTest} shows that they are moved a few at a time. */
    @RaceTest(preemptions = 0)
    void aCrowdOfTimersGivesTheWorkerNothingToHoldALockForBeforeItIsDue(Race race) throws Exception {
        List<Thread> workers = new ArrayList<>();
        ScheduledThreadPool pool = new ScheduledThreadPool(1, body -> {
            workers.add(new Thread(body));
            return workers.get(0);
        });
        for (int i = 0; i < 100; i++) {
            pool.schedule(NOTHING, 10_000 + i * 37 % 100, MILLISECONDS);
        }
        MILLISECONDS.sleep(9_999);
        race.promise("The worker sleeps until the first is due", race.wakeUps(workers.get(0)) == 0);
    }

    @RaceTest(preemptions = 0)
    void aSchedulerAtRestMakesNoThreads(Race race) throws Exception {
        AtomicInteger made = new AtomicInteger();
        ScheduledThreadPool pool =
                new ScheduledThreadPool(4, worker -> new Thread(worker, "w" + made.incrementAndGet()));
        pool.allowCoreThreadTimeOut(true);
        pool.submit(() -> new CountDownLatch(1).await(1, DAYS));
        Future<?> far = pool.schedule(NOTHING, 1, HOURS);
        race.awaitQuiet();
        MILLISECONDS.sleep(15);
        int atRest = made.get();

        MILLISECONDS.sleep(100);

        assertThat(made).hasValue(atRest);
        far.get();
        assertThat(race.elapsed()).isEqualTo(LONG);
    }

    @RaceTest
    void aSingleSchedulerWhoseWorkerIsExpiringDoesNotGetASecond(Race race) throws Exception {
        ScheduledThreadPool pool = Pools.singleScheduled();
        pool.allowCoreThreadTimeOut(true);
        pool.submit(NOTHING).get();
        race.awaitQuiet();
        race.endSetUp();
        race.invariant(
                "There is at most one worker",
                () -> pool.parts.core.state().ctl().workerCount() <= 1);
        race.advance(Duration.ofMinutes(1));
        pool.submit(NOTHING).get();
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
        pool.submit(() -> new CountDownLatch(1).await(1, DAYS));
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
        pool.submit(() -> new CountDownLatch(1).await(1, DAYS));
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
        pool.execute(() -> ran.add("on the caller"));
        assertThat(ran).containsExactly("on the caller");
    }

    @Test
    void aPriorityPoolRefusesAPolicyThatWouldDropItsMostUrgentTask() {
        ThreadPool pool = built(small().priorities());
        PoolcraftExecutor typed = stopAfterTest(new PoolcraftExecutor(small().priorities()));
        PoolcraftExecutor other =
                stopAfterTest(new PoolcraftExecutor(small().rejectionPolicy(new DiscardOldestPolicy())));
        List<Runnable> ways = List.of(
                () -> pool.setRejectedExecutionHandler(new DiscardOldestPolicy()),
                () -> typed.setRejectedExecutionHandler(new ThreadPoolExecutor.DiscardOldestPolicy()),
                () -> typed.setRejectedExecutionHandler(other.getRejectedExecutionHandler()));
        for (Runnable way : ways) {
            assertThatIllegalArgumentException().isThrownBy(way::run).withMessageContaining("most urgent");
        }
    }

    @Test
    void aHandlerTakenFromAnotherPoolActsOnThePoolThatRefused() {
        PoolcraftExecutor other = stopAfterTest(new PoolcraftExecutor(small().rejectionPolicy(new DiscardPolicy())));
        PoolcraftExecutor typed = new PoolcraftExecutor(small());
        typed.setRejectedExecutionHandler(other.getRejectedExecutionHandler());
        typed.shutdown();
        typed.execute(NOTHING);
        assertThat(typed.poolcraft().stats().dropped()).isOne();
    }
}
