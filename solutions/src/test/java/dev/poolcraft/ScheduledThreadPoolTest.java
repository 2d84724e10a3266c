package dev.poolcraft;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.poolcraft.policy.DiscardOldestPolicy;
import dev.poolcraft.race.Race;
import dev.poolcraft.race.RaceTest;
import dev.poolcraft.testkit.BlockingTask;
import dev.poolcraft.testkit.RecordingThreadFactory;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What our scheduler does beyond {@link SchedulerContract}. */
class ScheduledThreadPoolTest extends PoolFixture {

    private static ScheduledThreadPool decorating() {
        return stopAfterTest(new ScheduledThreadPool(1) {
            @Override
            protected <V> RunnableScheduledFuture<V> decorateTask(Runnable runnable, RunnableScheduledFuture<V> task) {
                return new Decoration<>(task);
            }
        });
    }

    @Test
    void cancelledTimersLeaveAtOnceDecoratedOrNot() {
        for (ScheduledThreadPool scheduler : List.of(stopAfterTest(Pools.scheduled(1)), decorating())) {
            IntStream.range(0, 10_000)
                    .mapToObj(i -> scheduler.schedule(NOTHING, 1, HOURS))
                    .toList()
                    .forEach(timer -> timer.cancel(false));
            assertThat(scheduler.getQueue()).isEmpty();
        }
    }

    @Test
    void eachPolicyReadsBackAsItWasSet() {
        ScheduledThreadPool scheduler = stopAfterTest(Pools.scheduled(1));
        assertThat(policiesOf(scheduler)).containsExactly(true, true, false);
        scheduler.setRemoveOnCancelPolicy(false);
        assertThat(policiesOf(scheduler)).containsExactly(false, true, false);
        scheduler.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
        scheduler.setContinueExistingPeriodicTasksAfterShutdownPolicy(true);
        assertThat(policiesOf(scheduler)).containsExactly(false, false, true);
    }

    private static List<Boolean> policiesOf(ScheduledThreadPool scheduler) {
        return List.of(
                scheduler.getRemoveOnCancelPolicy(),
                scheduler.getExecuteExistingDelayedTasksAfterShutdownPolicy(),
                scheduler.getContinueExistingPeriodicTasksAfterShutdownPolicy());
    }

    @Test
    void decoratedTasksKeepTheirOrder() throws Exception {
        ScheduledThreadPool scheduler = decorating();
        BlockingTask first = occupy(scheduler);
        List<Integer> order = new CopyOnWriteArrayList<>();
        IntStream.range(0, 500).forEach(i -> scheduler.execute(() -> order.add(i)));
        first.release();
        scheduler.close();
        assertThat(order).hasSize(500).isSorted();
    }

    @Test
    void aPeriodicTaskCanBeKeptGoing() throws Exception {
        try (CapturedLog log = new CapturedLog();
                ScheduledThreadPool scheduler = ScheduledThreadPool.builder()
                        .threads(1)
                        .keepGoingAfterFailure()
                        .build()) {
            Future<?> future = scheduler.scheduleWithFixedDelay(failing, 0, 1, MILLISECONDS);
            assertThat(List.of(log.next(), log.next()))
                    .allMatch(logged -> logged.getMessage().contains("will run again"));
            assertThat(future.isDone()).isFalse();
        }
    }

    @Test
    void aCoreZeroSchedulerLosesItsThreadOnceItsFarTaskIsCancelled() throws Exception {
        RecordingThreadFactory threads = new RecordingThreadFactory();
        ScheduledThreadPool scheduler = stopAfterTest(Pools.scheduled(0, threads));
        scheduler.setKeepAliveTime(0, MILLISECONDS);
        Future<?> far = scheduler.schedule(NOTHING, 1, HOURS);
        Thread worker = threads.threads().get(0);
        waitUntilBlocked(worker);
        far.cancel(false);
        worker.join();
        assertThat(scheduler.getPoolSize()).isZero();
    }

    @Test
    void cancellingTheLastTimerAfterShutdownTerminatesWhateverThePolicy() throws Exception {
        ScheduledThreadPool scheduler = stopAfterTest(new ScheduledThreadPool(0));
        scheduler.setRemoveOnCancelPolicy(false);
        Future<?> far = scheduler.schedule(NOTHING, 2, HOURS);
        scheduler.shutdown();
        far.cancel(false);
        assertThat(scheduler.awaitTermination(1, HOURS)).isTrue();
    }

    @Test
    void theFuturesOfDroppedTasksEndEvenInsideInvokeAll() throws Exception {
        ScheduledThreadPool scheduler = new ScheduledThreadPool(1, new DiscardOldestPolicy());
        scheduler.setFailureListener(expected -> {});
        scheduler.shutdown();
        assertThat(scheduler.schedule(NOTHING, 1, HOURS).isCancelled()).isTrue();
        assertThat(scheduler.invokeAll(List.of(() -> 1)).get(0).isCancelled()).isTrue();
    }

    @Test
    void aSingleSchedulerCannotBeResized() throws Exception {
        RecordingThreadFactory threads = new RecordingThreadFactory();
        ScheduledThreadPool single = stopAfterTest(Pools.singleScheduled(threads));
        assertThatThrownBy(() -> single.setCorePoolSize(2)).isInstanceOf(UnsupportedOperationException.class);
        assertThatThrownBy(() -> Pools.singleScheduled().resize(2, 2))
                .isInstanceOf(UnsupportedOperationException.class);
        single.invokeAll(List.of(() -> 1, () -> 2));
        assertThat(threads.threads()).hasSize(1);
    }

    @Test
    void tryExecuteTakesAPlainTask() throws Exception {
        CountDownLatch ran = new CountDownLatch(1);
        assertThat(stopAfterTest(Pools.scheduled(1)).tryExecute(ran::countDown, 1, HOURS))
                .isTrue();
        ran.await();
    }

    @Test
    void aSubclassOfTheSchedulerSeesTheCallsThatItWouldInTheJdk() throws Exception {
        List<Object> seen = new CopyOnWriteArrayList<>();
        ScheduledThreadPool pool = stopAfterTest(new ScheduledThreadPool(1) {
            @Override
            public ScheduledFuture<?> schedule(Runnable task, long delay, TimeUnit unit) {
                seen.add(task);
                return super.schedule(task, delay, unit);
            }

            @Override
            public <T> Future<T> submit(Callable<T> task) {
                seen.add("submit(Callable)");
                return super.submit(task);
            }
        });
        pool.setFailureListener(heard::add);

        pool.execute(failing);
        assertThat(pool.submit(NOTHING, 7).get()).isEqualTo(7);

        assertThat(seen).containsExactly(failing);
        assertThat(heard.take().kind()).isEqualTo(Failure.Kind.UNOBSERVED);
    }

    @Test
    void whatASubclassSchedulesOnTheWayIsNotTakenForTheTaskGivenToExecute() throws Exception {
        for (boolean wraps : List.of(false, true)) {
            ScheduledThreadPool pool = stopAfterTest(new ScheduledThreadPool(scheduler()) {
                @Override
                public ScheduledFuture<?> schedule(Runnable task, long delay, TimeUnit unit) {
                    if (task == failing) {
                        super.schedule(NOTHING, 1, HOURS);
                        super.schedule(NOTHING, 0, HOURS);
                        execute(NOTHING);
                    }
                    return super.schedule(wraps ? named("wrapper", task) : task, delay, unit);
                }
            });
            pool.execute(failing);
            assertThat(heard.take().kind()).isEqualTo(Failure.Kind.UNOBSERVED);
        }
    }

    @RaceTest(preemptions = 0)
    void aCloseThatWaitsForADistantTimerSaysSo(Race race) throws Exception {
        ScheduledThreadPool near = scheduler().build();
        near.schedule(NOTHING, 1, SECONDS);
        near.close();
        assertThat(heard).isEmpty();

        ScheduledThreadPool far = scheduler().build();
        far.schedule(NOTHING, 1, HOURS);
        race.thread("closer", far::close);
        race.awaitQuiet();
        assertThat(kindsHeard()).containsExactly(Failure.Kind.DELAYS_CLOSE);
        assertThat(heard.remove().cause()).hasMessageContaining("PT1H");
    }
}
