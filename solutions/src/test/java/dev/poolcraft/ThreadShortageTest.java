package dev.poolcraft;

import static java.util.concurrent.TimeUnit.HOURS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.poolcraft.ctl.PoolLimits;
import dev.poolcraft.dispatch.RejectionPolicy;
import dev.poolcraft.internal.admission.Recovery;
import dev.poolcraft.policy.AbortPolicy;
import dev.poolcraft.policy.CallerRunsPolicy;
import dev.poolcraft.queue.LinkedQueue;
import dev.poolcraft.shutdown.PoolCore;
import dev.poolcraft.testkit.BlockingTask;
import dev.poolcraft.testkit.Gate;
import dev.poolcraft.testkit.RecordingThreadFactory;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Queued work always has a worker coming, even when threads cannot be had for a while. */
class ThreadShortageTest extends PoolFixture {
    private final BreakableFactory factory = new BreakableFactory();

    @ParameterizedTest
    @EnumSource
    void withNoWorkerATaskIsRefusedWithTheCause(Growth growth) {
        factory.broken = true;
        ThreadPool pool = built(small().growth(growth).threadFactory(factory));
        assertThatThrownBy(() -> pool.submit(NOTHING))
                .isInstanceOf(RejectedExecutionException.class)
                .hasCause(factory.outage);
        assertThat(heard).isNotEmpty().allMatch(told -> told.kind() == Failure.Kind.NO_THREAD);
        assertThat(pool.stats().threadStartFailures()).isPositive();
        pool.close();
    }

    @Test
    void withNoWorkerATimerIsRefusedUnlessItIsDueAndTheCallerMayRunIt() {
        factory.broken = true;
        ScheduledThreadPool pool = built(scheduler().threadFactory(factory));

        for (RejectionPolicy policy : List.of(new AbortPolicy(), new CallerRunsPolicy())) {
            pool.setRejectedExecutionHandler(policy);
            assertThatThrownBy(() -> pool.schedule(NOTHING, 1, HOURS))
                    .isInstanceOf(RejectedExecutionException.class)
                    .hasCause(factory.outage);
            assertThat(pool.getQueue()).isEmpty();
        }
        assertThat(pool.submit(NOTHING).isDone()).isTrue();
    }

    @Test
    void aFactoryThatReturnsNullIsBlamed() {
        ThreadPool pool = built(small().threadFactory(body -> null));
        assertThatThrownBy(() -> pool.execute(NOTHING)).cause().hasMessageContaining("returned null");
    }

    @ParameterizedTest
    @EnumSource
    void withAWorkerATaskIsQueued(Growth growth) throws Exception {
        ThreadPool pool = built(small().threads(2).growth(growth).threadFactory(factory));
        BlockingTask busy = occupy(pool);
        factory.broken = true;
        Future<String> queued = pool.submit(() -> "ran");
        busy.release();
        assertThat(queued.get()).isEqualTo("ran");
    }

    /** Queues a task, and has the only worker die when no other can be had. */
    private Future<String> strand(ThreadPool pool) throws InterruptedException {
        Gate crash = crashLater(pool);
        Future<String> queued = pool.submit(() -> "ran");
        factory.broken = true;
        crash.open();
        assertThat(heard.take().kind()).isEqualTo(Failure.Kind.UNCAUGHT);
        assertThat(List.of(heard.take(), heard.take())).allMatch(told -> told.cause() == factory.outage);
        return queued;
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theLastWorkerIsReplacedOnceThatIsPossible(boolean shutDown) throws Exception {
        ThreadPool pool = built(small().threadFactory(factory));
        Future<String> queued = strand(pool);
        if (shutDown) {
            pool.shutdown();
        }
        factory.broken = false;
        assertThat(queued.get()).isEqualTo("ran");
    }

    @Test
    void theRetryThreadEndsWithThePool() throws Exception {
        ThreadPool pool = built(small().name("starved").threadFactory(factory));
        Future<String> queued = strand(pool);
        List<Thread> rescuers = threadsNamed("starved-rescue");
        assertThat(rescuers).isNotEmpty();
        assertThat(pool.stop(Duration.ZERO).dropped()).singleElement().isSameAs(queued);
        for (Thread rescuer : rescuers) {
            rescuer.join();
        }
        assertThat(pool.isTerminated()).isTrue();
    }

    @Test
    void aLeavingWorkerRetriesIfNoOtherThreadCan() {
        AtomicInteger tries = new AtomicInteger();
        factory.broken = true;
        PoolCore core = stopAfterTest(new PoolCore(
                new PoolLimits(1, 1, 0, false),
                new LinkedQueue<>(List.of(NOTHING)),
                worker -> tries.incrementAndGet() == 3 ? new Thread(worker) : null,
                new AbortPolicy()));
        Recovery recovery = new Recovery(core, NOTHING, () -> true, factory);
        recovery.startRetryThread();
        recovery.workerExited();
        assertThat(tries).hasValue(3);
    }

    /** A factory that can be broken and mended. */
    private static final class BreakableFactory implements ThreadFactory {
        private final RecordingThreadFactory threads = new RecordingThreadFactory();
        final Error outage = new OutOfMemoryError("unable to create native thread");
        volatile boolean broken;

        @Override
        public Thread newThread(Runnable body) {
            if (broken) {
                throw outage;
            }
            return threads.newThread(body);
        }
    }
}
