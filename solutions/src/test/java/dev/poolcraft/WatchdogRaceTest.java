package dev.poolcraft;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.policy.BlockPolicy;
import dev.poolcraft.race.Race;
import dev.poolcraft.race.RaceTest;
import dev.poolcraft.testkit.Gate;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;

/** The alerts for a long run or wait, and the expiry of queued tasks, on a virtual clock. */
class WatchdogRaceTest extends PoolFixture {
    private static final Duration SECOND = Duration.ofSeconds(1);

    @RaceTest(preemptions = 0)
    void aLongRunAndALongWaitAreEachReportedOnceAndOnTime(Race race) throws Exception {
        ThreadPool pool = small().alertAfterRunning(SECOND)
                .alertAfterWaiting(SECOND.multipliedBy(3))
                .build();
        pool.submit(stuck);
        pool.execute(NOTHING);

        assertThat(heard.take().kind()).isEqualTo(Failure.Kind.RAN_TOO_LONG);
        assertThat(race.elapsed()).isEqualTo(SECOND);
        assertThat(heard.take().task()).isSameAs(NOTHING);
        assertThat(race.elapsed()).isEqualTo(SECOND.multipliedBy(3));
        assertThat(heard.poll(10, SECONDS)).isNull();
    }

    @RaceTest(preemptions = 1)
    void aTaskExpiresAndFreesItsRoomWhileEveryWorkerIsStuck(Race race) throws Exception {
        ThreadPool pool = small().priorities().maxQueueWait(SECOND).build();
        pool.submit(stuck);
        Future<?> late = pool.submit(NOTHING);

        assertThat(heard.take().cause()).isInstanceOf(TimeoutException.class);

        assertThat(race.elapsed()).isEqualTo(SECOND);
        assertThat(late.isCancelled()).isTrue();
        assertThat(pool.tryExecute(NOTHING)).isTrue();
    }

    @RaceTest
    void aTaskThatExpiresAsItsWorkerComesFreeIsDroppedOnceAndNeverStarts(Race race) throws Exception {
        List<Runnable> started = new ArrayList<>();
        ThreadPool pool = new ThreadPool(small().maxQueueWait(SECOND)) {
            @Override
            protected void beforeExecute(Thread thread, Runnable task) {
                started.add(task);
            }
        };
        pool.submit(stuck);
        Future<?> late = pool.submit(NOTHING);
        race.awaitQuiet();
        race.endSetUp();
        race.advance(SECOND);
        go.countDown();
        pool.close();
        race.awaitQuiet();
        assertThat(late.isCancelled()).isTrue();
        assertThat(kindsHeard()).containsExactly(Failure.Kind.DROPPED);
        assertThat(started).hasSize(1);
        assertThat(pool.getCompletedTaskCount()).isOne();
    }

    @RaceTest(preemptions = 0)
    void theLastTaskToExpireEndsEvenIfTheTerminatedHookThrows(Race race) throws Exception {
        race.expectUncaught();
        ThreadPool pool = new ThreadPool(small().maxQueueWait(SECOND)) {
            @Override
            protected void terminated() {
                throw failure;
            }
        };
        Gate crash = crashLater(pool);
        Future<?> stranded = pool.submit(NOTHING);
        pool.setThreadFactory(none -> null);
        pool.shutdown();
        crash.open();
        try (CapturedLog unused = new CapturedLog()) {
            assertThat(pool.awaitTermination(1, HOURS)).isTrue();
            race.awaitQuiet();
        }
        assertThat(stranded.isCancelled()).isTrue();
    }

    @RaceTest(preemptions = 0)
    void aWorkerThatDropsAnExpiredTaskIsBusyAndThenSeesTheShutdown(Race race) throws Exception {
        CountDownLatch watchdogMayGoOn = new CountDownLatch(1);
        CountDownLatch stageMayEnd = new CountDownLatch(1);
        ThreadPool pool = small().queueCapacity(2).maxQueueWait(SECOND).build();
        pool.submit(stuck);
        CompletableFuture<?> first = pool.submitAsync(() -> 1).handle((value, drop) -> passes(watchdogMayGoOn));
        CompletableFuture<Boolean> second = pool.submitAsync(() -> 2).handle((value, drop) -> passes(stageMayEnd));
        SECONDS.sleep(2);
        go.countDown();
        race.awaitQuiet();

        assertThat(pool.getActiveCount()).isOne();
        pool.shutdown();
        race.awaitQuiet();
        stageMayEnd.countDown();
        watchdogMayGoOn.countDown();

        assertThat(second.get()).as("the stage was not interrupted").isTrue();
        first.get();
        assertThat(pool.awaitTermination(1, SECONDS)).isTrue();
    }

    private static boolean passes(CountDownLatch gate) {
        try {
            gate.await();
            return true;
        } catch (InterruptedException interrupted) {
            return false;
        }
    }

    @RaceTest(preemptions = 0)
    void waitingForRoomIsNotWaitingInTheQueue(Race race) throws Exception {
        ThreadPool pool = small().queueCapacity(0)
                .maxQueueWait(Duration.ofMillis(1))
                .rejectionPolicy(new BlockPolicy(SECOND))
                .build();
        pool.submit(() -> go.await(50, MILLISECONDS));
        assertThat(pool.submit(() -> 42).get()).isEqualTo(42);
    }

    @RaceTest(preemptions = 0)
    void aCancelledFutureRaisesNoAlertAndIsNotDropped(Race race) throws Exception {
        ThreadPool pool = small().alertAfterWaiting(SECOND)
                .maxQueueWait(SECOND.multipliedBy(2))
                .build();
        pool.submit(stuck);
        pool.submit(NOTHING).cancel(false);
        assertThat(heard.poll(10, SECONDS)).isNull();
    }

    @RaceTest(preemptions = 0)
    void eachLongWaitOfAPeriodicTaskIsReported(Race race) throws Exception {
        ScheduledThreadPool pool = scheduler().alertAfterWaiting(SECOND).build();
        pool.scheduleWithFixedDelay(NOTHING, 1, 1, SECONDS);
        for (int stall = 0; stall < 2; stall++) {
            pool.submit(() -> go.await(5, SECONDS)).get();
            race.awaitQuiet();
        }
        assertThat(kindsHeard()).containsExactly(Failure.Kind.WAITED_TOO_LONG, Failure.Kind.WAITED_TOO_LONG);
    }

    @Test
    void theWatchdogEndsWithThePoolEvenIfNoWorkerIsLeftToTellIt() throws Exception {
        for (boolean workerless : List.of(false, true)) {
            ThreadPool pool = built(small().name("watched").alertAfterRunning(LONG));
            Thread worker = pool.submit(Thread::currentThread).get();
            Thread watchdog = threadsNamed("watched-watchdog").get(0);
            if (workerless) {
                expectUncaught();
                Gate crash = crashLater(pool);
                crash.awaitArrivals(1);
                pool.execute(NOTHING);
                pool.setThreadFactory(none -> null);
                crash.open();
                worker.join();
            }
            waitUntilBlocked(watchdog);
            abort(pool);
            watchdog.join();
            assertThat(pool.isTerminated()).isTrue();
        }
    }

    @RaceTest
    void theWatchdogEndsEvenIfALateTaskIsInTheQueueAsThePoolTerminates(Race race) throws Exception {
        race.expectUncaught();
        ThreadPool pool = small().alertAfterRunning(SECOND).build();
        BlockingQueue<Thread> reporters = new LinkedBlockingQueue<>();
        pool.setFailureListener(any -> reporters.add(Thread.currentThread()));
        Gate crash = crashLater(pool);
        Thread watchdog = reporters.take();
        pool.execute(NOTHING);
        pool.setThreadFactory(none -> null);
        crash.open();
        race.awaitQuiet();
        race.endSetUp();
        // This is what a submitter does that saw the pool running, before it looks again and takes its task back.
        race.thread("submitter", () -> pool.getQueue().offer(NOTHING));
        pool.shutdownNow();
        race.awaitQuiet();
        race.promise("No thread outlives the pool", !watchdog.isAlive());
    }
}
