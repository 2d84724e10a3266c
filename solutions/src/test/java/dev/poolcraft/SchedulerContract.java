package dev.poolcraft;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.poolcraft.testkit.BlockingTask;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The documented behaviour of the JDK's scheduler, and what its subclasses rely on. */
abstract class SchedulerContract extends PoolFixture {
    /** What the three classes have in common beyond their interface. Each has these methods already. */
    interface Scheduler extends ScheduledExecutorService {
        Queue<Runnable> getQueue();

        int getLargestPoolSize();

        boolean remove(Runnable task);

        void purge();

        void setRemoveOnCancelPolicy(boolean value);

        void setContinueExistingPeriodicTasksAfterShutdownPolicy(boolean value);

        void setExecuteExistingDelayedTasksAfterShutdownPolicy(boolean value);
    }

    private final List<Object> decorated = new CopyOnWriteArrayList<>();
    private volatile boolean decorates;

    /** Makes a subclass whose two {@code decorateTask} methods call {@link #decorate}. */
    abstract Scheduler create(int core);

    <V> RunnableScheduledFuture<V> decorate(Object command, RunnableScheduledFuture<V> task) {
        if (!decorates) {
            return task;
        }
        decorated.add(command);
        return new Decoration<>(task);
    }

    private Scheduler scheduler(int core) {
        return stopAfterTest(create(core));
    }

    private static void awaitTermination(Scheduler scheduler) throws InterruptedException {
        assertThat(scheduler.awaitTermination(1, HOURS)).isTrue();
    }

    @Test
    void refusesBadArguments() {
        Scheduler scheduler = scheduler(1);
        assertThatIllegalArgumentException().isThrownBy(() -> scheduler(-1));
        assertThatIllegalArgumentException().isThrownBy(() -> scheduler.scheduleAtFixedRate(NOTHING, 0, 0, DAYS));
        assertThatIllegalArgumentException().isThrownBy(() -> scheduler.scheduleWithFixedDelay(NOTHING, 0, -1, DAYS));
        assertThatNullPointerException().isThrownBy(() -> scheduler.execute(null));
        assertThatNullPointerException().isThrownBy(() -> scheduler.submit(null, "result"));
        assertThatNullPointerException().isThrownBy(() -> scheduler.schedule((Runnable) null, 0, DAYS));
        assertThatNullPointerException().isThrownBy(() -> scheduler.schedule(NOTHING, 0, null));
        assertThatNullPointerException().isThrownBy(() -> scheduler.scheduleAtFixedRate(null, 0, 1, DAYS));
        assertThatThrownBy(() -> scheduler.getQueue().add(NOTHING)).isInstanceOf(ClassCastException.class);
        assertThat(scheduler.getQueue()).isEmpty();
    }

    @Test
    void aTaskStartsNoSoonerThanItsDelayEvenWithCoreSizeZero() throws Exception {
        for (int core = 0; core < 2; core++) {
            long start = System.nanoTime();
            ScheduledFuture<Long> ranAt = scheduler(core).schedule(System::nanoTime, 30, MILLISECONDS);
            assertThat(ranAt.get() - start).isGreaterThanOrEqualTo(MILLISECONDS.toNanos(30));
        }
    }

    @Test
    void everyWayOfSubmittingWorks() throws Exception {
        Scheduler scheduler = scheduler(2);
        assertThat(scheduler.submit(NOTHING).get()).isNull();
        assertThat(scheduler.submit(NOTHING, "given").get()).isEqualTo("given");
        assertThat(scheduler.submit(() -> 7)).isInstanceOf(ScheduledFuture.class);
        assertThat(scheduler.invokeAll(List.of(() -> 1, () -> 2)).get(1).get()).isEqualTo(2);
        assertThat(scheduler.<Integer>invokeAny(List.of(() -> 3))).isEqualTo(3);
    }

    @Test
    void dueTasksStartInOrderOfSubmission() throws Exception {
        Scheduler scheduler = scheduler(1);
        BlockingTask first = occupy(scheduler);
        List<Integer> order = new CopyOnWriteArrayList<>();
        IntStream.range(0, 100).forEach(i -> scheduler.schedule(() -> order.add(i), -i, DAYS));
        first.release();
        scheduler.submit(NOTHING).get();
        assertThat(order).hasSize(100).isSorted();
        assertThat(scheduler.getLargestPoolSize()).isOne();
    }

    @Test
    void anExtremeDelayDoesNotGetAheadOfAnOverdueTask() throws Exception {
        Scheduler scheduler = scheduler(1);
        BlockingTask first = occupy(scheduler);
        Future<?> overdue = scheduler.schedule(NOTHING, Long.MIN_VALUE, DAYS);
        ScheduledFuture<?> never = scheduler.schedule(NOTHING, Long.MAX_VALUE, DAYS);
        ScheduledFuture<?> once = scheduler.scheduleWithFixedDelay(NOTHING, 0, Long.MAX_VALUE, DAYS);
        Future<?> last = scheduler.submit(NOTHING);
        first.release();
        overdue.get();
        last.get();
        assertThat(never.getDelay(DAYS)).isGreaterThan(36_500);
        assertThat(once.getDelay(DAYS)).isGreaterThan(36_500);
    }

    @Test
    void runsOfAPeriodicTaskNeverOverlapAndAFailureEndsThem() {
        AtomicInteger inside = new AtomicInteger();
        AtomicInteger runs = new AtomicInteger();
        Runnable task = () -> {
            assertThat(inside.incrementAndGet()).isOne();
            Thread.onSpinWait();
            inside.decrementAndGet();
            if (runs.incrementAndGet() == 20) {
                throw new IllegalStateException("the twentieth run");
            }
        };
        try (CapturedLog unused = new CapturedLog()) {
            Future<?> future = scheduler(3).scheduleAtFixedRate(task, 0, 1, NANOSECONDS);
            assertThatThrownBy(future::get)
                    .isInstanceOf(ExecutionException.class)
                    .hasRootCauseMessage("the twentieth run");
        }
        assertThat(runs).hasValue(20);
    }

    @Test
    void aPeriodicTaskAloneBringsThePoolToItsCoreSize() {
        Scheduler scheduler = scheduler(3);
        scheduler.scheduleAtFixedRate(NOTHING, 0, 1, MILLISECONDS);
        waitUntil("there are three threads", () -> scheduler.getLargestPoolSize() == 3);
        assertThat(scheduler.getLargestPoolSize()).isEqualTo(3);
    }

    @Test
    void byDefaultShutdownEndsPeriodicTasksButNotDelayedOnes() throws Exception {
        Scheduler scheduler = scheduler(1);
        Future<?> periodic = scheduler.scheduleAtFixedRate(NOTHING, 1, 1, HOURS);
        Future<String> delayed = scheduler.schedule(() -> "ran", 20, MILLISECONDS);
        scheduler.shutdown();
        assertThatThrownBy(() -> scheduler.schedule(NOTHING, 0, DAYS)).isInstanceOf(RejectedExecutionException.class);
        awaitTermination(scheduler);
        assertThat(periodic.isCancelled()).isTrue();
        assertThat(delayed.get()).isEqualTo("ran");
    }

    @Test
    void aPeriodicTaskThatIsRunningAtShutdownIsNotQueuedAgain() throws Exception {
        Scheduler scheduler = scheduler(1);
        Future<?> periodic = scheduler.scheduleAtFixedRate(scheduler::shutdown, 0, 1, HOURS);
        awaitTermination(scheduler);
        assertThat(periodic.isCancelled()).isTrue();
    }

    @Test
    void shutdownCanDropWhatIsNotYetDueButRunsWhatIs() throws Exception {
        Scheduler scheduler = scheduler(1);
        BlockingTask first = occupy(scheduler);
        Future<String> due = scheduler.submit(() -> "ran");
        Future<?> later = scheduler.schedule(NOTHING, 1, HOURS);
        scheduler.shutdown();
        assertThat(later.isDone()).isFalse();
        scheduler.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
        first.release();
        awaitTermination(scheduler);
        assertThat(due.get()).isEqualTo("ran");
        assertThat(later.isCancelled()).isTrue();
    }

    @Test
    void periodicTasksCanOutliveShutdownUntilThePolicyChanges() throws Exception {
        Scheduler scheduler = scheduler(1);
        scheduler.setContinueExistingPeriodicTasksAfterShutdownPolicy(true);
        BlockingTask first = occupy(scheduler);
        CountDownLatch runs = new CountDownLatch(3);
        Future<?> periodic = scheduler.scheduleWithFixedDelay(runs::countDown, 0, 1, MILLISECONDS);
        scheduler.shutdown();
        first.release();
        runs.await();
        scheduler.setContinueExistingPeriodicTasksAfterShutdownPolicy(false);
        awaitTermination(scheduler);
        assertThat(periodic.isCancelled()).isTrue();
    }

    @Test
    void shutdownNowHandsBackTasksThatAreNotYetDue() throws Exception {
        Scheduler scheduler = scheduler(1);
        Future<?> later = scheduler.schedule(NOTHING, 1, HOURS);
        assertThat(new ArrayList<Object>(scheduler.shutdownNow())).containsExactly(later);
        awaitTermination(scheduler);
        assertThat(later.isDone()).isFalse();
    }

    @Test
    void aCancelledTaskStaysQueuedOnlyIfThePolicySaysSo() {
        Scheduler scheduler = scheduler(1);
        scheduler.setRemoveOnCancelPolicy(true);
        scheduler.schedule(NOTHING, 1, HOURS).cancel(false);
        assertThat(scheduler.getQueue()).isEmpty();
        scheduler.setRemoveOnCancelPolicy(false);
        scheduler.schedule(NOTHING, 1, HOURS).cancel(false);
        assertThat(scheduler.getQueue()).hasSize(1);
        scheduler.purge();
        assertThat(scheduler.getQueue()).isEmpty();
    }

    @Test
    void theDecorationIsWhatIsReturnedQueuedAndRunEachTime() throws Exception {
        decorates = true;
        Scheduler scheduler = scheduler(1);
        Callable<String> callable = () -> "result";
        Future<?> later = scheduler.schedule(callable, 1, HOURS);
        assertThat(scheduler.remove((Decoration<?>) later)).isTrue();
        scheduler.execute(NOTHING);

        CountDownLatch runs = new CountDownLatch(3);
        Runnable countDown = runs::countDown;
        Future<?> periodic = scheduler.scheduleAtFixedRate(countDown, 0, 1, MILLISECONDS);
        runs.await();
        assertThat(((Decoration<?>) periodic).runs).hasValueGreaterThanOrEqualTo(3);
        assertThat(decorated).containsExactly(callable, NOTHING, countDown);
    }
}
