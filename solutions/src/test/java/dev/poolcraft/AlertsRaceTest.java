package dev.poolcraft;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.poolcraft.policy.BlockPolicy;
import dev.poolcraft.race.Race;
import dev.poolcraft.race.RaceTest;
import dev.poolcraft.testkit.Gate;
import dev.poolcraft.testkit.RecordingThreadFactory;
import dev.poolcraft.testkit.Tasks;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

/** What a pool says before anybody asks. These are race tests for the sake of the virtual clock too. */
class AlertsRaceTest extends PoolFixture {
    private static final Duration SECOND = Duration.ofSeconds(1);

    private final CountDownLatch go = new CountDownLatch(1);
    private final Callable<Object> stuck = () -> go.await(1, DAYS);

    @RaceTest
    void workersThatAllWaitForQueuedTasksAreReportedOnce(Race race) throws Exception {
        ThreadPool pool = small().threads(2).queueCapacity(4).build();
        for (int i = 0; i < 2; i++) {
            pool.submit(() -> {
                go.await();
                return pool.submit(NOTHING).get();
            });
        }
        race.awaitQuiet();
        race.endSetUp();
        go.countDown();
        race.awaitQuiet();
        assertThat(kindsHeard()).containsExactly(Failure.Kind.STARVED);
    }

    @RaceTest
    void waitingForAChildIsNotReportedWhileAWorkerCanRunIt(Race race) throws Exception {
        ThreadPool pool = small().threads(2).build();
        pool.submit(() -> pool.submit(NOTHING).get()).get();
        assertThat(heard).isEmpty();
    }

    @Test
    void theReportHasTheStacksWhateverTheKindOfFuture() throws Exception {
        ThreadPool plain = built(small().timing());
        ThreadPool completable = built(small());
        ScheduledThreadPool scheduler = built(scheduler());
        List<Runnable> deadlocks = List.of(
                () -> plain.submit(() -> plain.invokeAll(List.of(() -> 1))),
                () -> completable.submit(() -> completable.submitAsync(() -> 1).get()),
                () -> scheduler.submit(
                        () -> scheduler.schedule(NOTHING, 1, HOURS).get(1, DAYS)));
        for (Runnable deadlock : deadlocks) {
            deadlock.run();
            Failure report = heard.take();
            assertThat(report.kind()).isEqualTo(Failure.Kind.STARVED);
            assertThat(report.cause().getStackTrace())
                    .anyMatch(call -> call.getMethodName().contains("theReportHasTheStacks"));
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
    void statisticsShowWhatIsStillWaitingAndForgetOldMaxima(Race race) throws Exception {
        ThreadPool pool = small().timing().build();
        pool.submit(stuck);
        Future<?> queued = pool.submit(NOTHING);
        SECONDS.sleep(3);

        PoolStats during = pool.stats();
        assertThat(List.of(
                        during.oldestQueued(),
                        during.queueWait().longest(),
                        during.runTime().recentLongest()))
                .containsOnly(SECOND.multipliedBy(3));

        go.countDown();
        queued.get();
        SECONDS.sleep(60);
        assertThat(pool.stats().queueWait().recentLongest()).isEqualTo(SECOND.multipliedBy(3));
        SECONDS.sleep(80);
        pool.close();
        PoolStats after = pool.stats();
        assertThat(List.of(after.oldestQueued(), after.queueWait().recentLongest()))
                .containsOnly(Duration.ZERO);
        assertThat(after.queueWait().longest()).isEqualTo(SECOND.multipliedBy(3));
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
    void aSlowThreadFactoryDoesNotCountAsPartOfTheNextTask(Race race) throws Exception {
        AtomicBoolean hasWorker = new AtomicBoolean();
        ThreadFactory onlyOne = body -> {
            race.advance(SECOND);
            return hasWorker.getAndSet(true) ? null : new Thread(body);
        };
        ThreadPool pool = small().threads(1, 2)
                .growth(Growth.THREADS_FIRST)
                .queueCapacity(3)
                .threadFactory(onlyOne)
                .timing()
                .build();
        pool.submit(stuck);
        race.awaitQuiet();
        Duration start = race.elapsed();
        pool.execute(NOTHING);
        pool.execute(NOTHING);
        race.awaitQuiet();
        Duration stuckFor = race.elapsed().minus(start);
        go.countDown();
        pool.close();

        assertThat(pool.stats().runTime().total()).isEqualTo(stuckFor);
    }

    @RaceTest(preemptions = 0)
    void neitherIdleTimeNorAListenersTimeCountsAsATasks(Race race) throws Exception {
        ThreadPool pool = small().queueCapacity(2).timing().build();
        Callable<Object> oneSecond = Tasks.taking(1, () -> "done");
        pool.invokeAll(List.of(oneSecond, oneSecond));
        SECONDS.sleep(60);
        pool.addTaskListener(new TaskListener() {
            @Override
            public void ran(long waitedNanos, long ranNanos) {
                race.advance(Duration.ofSeconds(10));
            }
        });
        pool.invokeAll(List.of(oneSecond, oneSecond));
        pool.close();

        assertThat(pool.stats().runTime().total()).isEqualTo(SECOND.multipliedBy(4));
        assertThat(pool.stats().queueWait().total()).isEqualTo(SECOND.multipliedBy(1 + 11));
    }

    @Test
    void aFailureCanSayWhereItsTaskWasSubmitted() throws Exception {
        ThreadPool pool = built(small().traceSubmissions().threadFactory(new RecordingThreadFactory()));
        ScheduledThreadPool scheduler = built(scheduler().traceSubmissions());
        List<Runnable> ways = List.of(
                () -> pool.execute(failing),
                () -> pool.submit(failing),
                () -> pool.submitAsync(failingCall),
                () -> scheduler.execute(failing),
                () -> scheduler.submit(failing),
                () -> scheduler.scheduleAtFixedRate(failing, 0, 1, HOURS));
        for (Runnable way : ways) {
            way.run();
            assertThat(heard.take().submittedFrom())
                    .anyMatch(call -> call.getMethodName().equals("aFailureCanSayWhereItsTaskWasSubmitted"));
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
    void aLookThatCannotBlockIsNoDeadlock() throws Exception {
        for (ThreadPool pool : List.of(built(small().queueCapacity(2)), built(scheduler()))) {
            pool.submit(() -> {
                        assertThatThrownBy(() -> pool.submit(NOTHING).get(0, SECONDS))
                                .isInstanceOf(TimeoutException.class);
                        CompletableFuture<Integer> child = pool.submitAsync(() -> 1);
                        child.complete(2);
                        return child.join();
                    })
                    .get();
        }
        assertThat(heard).isEmpty();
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

    @RaceTest(preemptions = 0)
    void aQueueThatCannotBeSearchedDoesNotFailTheWait(Race race) throws Exception {
        ThreadPool pool = new ThreadPool(1, 1, 0, SECONDS, queueWithNoIterator());
        pool.setFailureListener(heard::add);
        Future<?> parent = pool.submit(() -> pool.submit(NOTHING).get(1, SECONDS));
        assertThatThrownBy(parent::get).hasCauseInstanceOf(TimeoutException.class);
    }
}
