package dev.poolcraft.queue;

import static dev.poolcraft.testkit.Tasks.TASK;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.poolcraft.ctl.PoolLimits;
import dev.poolcraft.dispatch.internal.PoolState;
import dev.poolcraft.fetch.IdleWait;
import dev.poolcraft.policy.AbortPolicy;
import dev.poolcraft.race.Race;
import dev.poolcraft.race.RaceTest;
import dev.poolcraft.shutdown.PoolCore;
import dev.poolcraft.shutdown.PoolHooks;
import dev.poolcraft.testkit.BlockingTask;
import dev.poolcraft.testkit.ConcurrencyFixture;
import dev.poolcraft.testkit.Gate;
import dev.poolcraft.testkit.RecordingThreadFactory;
import dev.poolcraft.testkit.Tasks;
import dev.poolcraft.worker.Worker;
import java.util.List;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The lesson's myths, each taken apart on your layers and on the JDK's. */
class Kata07MythsTest extends ConcurrencyFixture {
    private final RecordingThreadFactory threads = new RecordingThreadFactory();

    enum Implementation {
        YOURS,
        JDK
    }

    private ExecutorService cached(Implementation implementation) {
        return stopAfterTest(
                implementation == Implementation.JDK
                        ? new ThreadPoolExecutor(0, Integer.MAX_VALUE, 1, MINUTES, new SynchronousQueue<>(), threads)
                        : new PoolCore(
                                new PoolLimits(0, Integer.MAX_VALUE, MINUTES.toNanos(1), false),
                                new HandoffQueue<>(),
                                threads,
                                new AbortPolicy()));
    }

    private ExecutorService single(Implementation implementation) {
        return stopAfterTest(
                implementation == Implementation.JDK
                        ? new ThreadPoolExecutor(1, 1, 0, MINUTES, new LinkedBlockingQueue<>(), threads)
                        : new PoolCore(
                                new PoolLimits(1, 1, 0, false), new LinkedQueue<>(), threads, new AbortPolicy()));
    }

    @Test
    void aTaskEntersTheDelayQueueAtOnce() {
        MiniScheduler yours = new MiniScheduler(1, 1);
        ScheduledThreadPoolExecutor jdk = stopAfterTest(new ScheduledThreadPoolExecutor(1));
        stopAfterTest(yours.pool());
        yours.after(HOURS.toMillis(1), TASK);
        jdk.schedule(TASK, 1, HOURS);
        assertThat(List.of(yours.pool().getQueue().size(), jdk.getQueue().size()))
                .as("it is the way out that is delayed, not the way in")
                .containsOnly(1);
    }

    @Test
    void aSchedulerNeverGrowsPastItsCoreSize() {
        MiniScheduler yours = new MiniScheduler(2, 50);
        ScheduledThreadPoolExecutor jdk = stopAfterTest(new ScheduledThreadPoolExecutor(2));
        stopAfterTest(yours.pool());
        Gate gate = gate();
        for (int i = 0; i < 20; i++) {
            yours.after(0, gate::passUninterruptibly);
            jdk.execute(gate::passUninterruptibly);
        }
        assertThat(List.of(yours.pool().state().workers().size(), jdk.getPoolSize()))
                .as("a pool grows only when offer fails, and a delay queue's never does")
                .containsOnly(2);
    }

    @ParameterizedTest
    @EnumSource
    void aCachedPoolRunsEverythingAtOnceOnAThreadEach(Implementation implementation) {
        ExecutorService pool = cached(implementation);
        Gate gate = gate();
        for (int i = 0; i < 30; i++) {
            pool.execute(gate::passUninterruptibly);
        }
        gate.awaitArrivals(30);
        assertThat(threads.threads())
                .as("nothing limits the threads but the load")
                .hasSize(30);
    }

    @ParameterizedTest
    @EnumSource
    void aSingleThreadPoolReplacesAThreadWhoseTaskThrew(Implementation implementation) throws Exception {
        ExecutorService pool = single(implementation);
        Thread first = pool.submit(Thread::currentThread).get();
        pool.execute(Tasks.throwing(new IllegalStateException("ends its thread")));
        assertThat(pool.submit(Thread::currentThread).get())
                .as("the promise is one thread at a time, not one thread")
                .isNotSameAs(first);
    }

    @ParameterizedTest
    @EnumSource
    void anUnboundedQueueNeverTellsTheSubmitterToStop(Implementation implementation) {
        ExecutorService pool = single(implementation);
        pool.execute(blockingTask());
        for (int i = 0; i < 10_000; i++) {
            pool.execute(TASK);
        }
        assertThat(pool.shutdownNow())
                .as("the backlog of a stuck pool only grows")
                .hasSize(10_000);
    }

    @RaceTest(preemptions = 0)
    void requeueingInAfterExecuteIsABusyLoop(Race race) throws Exception {
        CountDownLatch runs = new CountDownLatch(100);
        BlockingQueue<Runnable> queue = new LinkedQueue<>();
        PoolHooks requeue = new PoolHooks() {
            @Override
            public void afterExecute(Worker worker, Runnable task, Throwable failure) {
                if (runs.getCount() > 0) {
                    queue.add(task);
                }
            }
        };
        PoolState state = new PoolState(new PoolLimits(1, 1, 0, false), queue);
        new PoolCore("pool", state, Thread::new, new AbortPolicy(), IdleWait.on(queue), requeue)
                .execute(runs::countDown);
        runs.await();
        race.endSetUp();
        race.promise(
                "A hundred runs pass without the worker ever waiting",
                race.elapsed().isZero());
    }

    @Test
    void theJdksPoliciesLeaveFuturesOpenOrOverflowTheStack() {
        ThreadPoolExecutor jdk = stopAfterTest(new ThreadPoolExecutor(1, 1, 0, MINUTES, new SynchronousQueue<>()));
        jdk.execute(blockingTask());
        jdk.setRejectedExecutionHandler(new ThreadPoolExecutor.DiscardPolicy());
        assertThat(jdk.submit(TASK).isDone())
                .as("discard leaves the future open")
                .isFalse();
        jdk.setRejectedExecutionHandler(new ThreadPoolExecutor.DiscardOldestPolicy());
        assertThatThrownBy(() -> jdk.execute(TASK), "discard-oldest recurses").isInstanceOf(StackOverflowError.class);
        jdk.setRejectedExecutionHandler(new ThreadPoolExecutor.CallerRunsPolicy());
        jdk.shutdown();
        assertThat(jdk.submit(TASK).isDone())
                .as("after shutdown, caller-runs leaves the future open")
                .isFalse();
    }

    @Test
    void oneFailureEndsATimerButNotAScheduler() throws Exception {
        expectUncaught();
        BlockingTask marker = blockingTask();
        Runnable failing = Tasks.throwing(new IllegalStateException("one bad task"));
        Timer timer = new Timer(true);
        timer.schedule(timerTask(marker), 0);
        Thread timerThread = marker.awaitStarted();
        timer.schedule(timerTask(failing), 0);
        marker.release();
        timerThread.join();
        assertThatThrownBy(() -> timer.schedule(timerTask(TASK), 0), "a Timer dies with its only thread")
                .isInstanceOf(IllegalStateException.class);

        try (MiniScheduler scheduler = new MiniScheduler(1, 1)) {
            scheduler.after(0, failing);
            assertThat(scheduler.after(0, TASK).get()).as("a scheduler goes on").isNull();
        }
    }

    private static TimerTask timerTask(Runnable body) {
        return new TimerTask() {
            @Override
            public void run() {
                body.run();
            }
        };
    }
}
