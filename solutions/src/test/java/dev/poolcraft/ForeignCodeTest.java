package dev.poolcraft;

import static java.util.concurrent.TimeUnit.HOURS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.poolcraft.executor.TaskCompletionService;
import dev.poolcraft.executor.TaskFuture;
import dev.poolcraft.policy.DiscardPolicy;
import dev.poolcraft.race.Race;
import dev.poolcraft.race.RaceTest;
import dev.poolcraft.testkit.BlockingTask;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Tasks, listeners and sinks are other people's code: they may throw from any method, and may call back. */
class ForeignCodeTest extends PoolFixture {

    private static void assertFailsWithUnprintable(Callable<?> call) {
        Throwable thrown = catchThrowable(call::call);
        assertThat(thrown instanceof ExecutionException && thrown.getCause() instanceof Unprintable)
                .isTrue();
    }

    @Test
    void aFailureThatCannotBePrintedIsAFailureLikeAnyOther() throws Exception {
        for (ThreadPool pool : List.of(
                built(small().queueCapacity(9)),
                built(small().queueCapacity(9).decorator(task -> task)),
                built(scheduler()),
                built(scheduler().decorator(task -> task)))) {
            Thread worker = pool.submit(Thread::currentThread).get();
            CompletionService<Object> completions = new TaskCompletionService<>(pool);
            completions.submit(THROWS_UNPRINTABLE);

            assertFailsWithUnprintable(() -> completions.take().get());
            assertFailsWithUnprintable(() -> pool.submit(THROWS_UNPRINTABLE).get());
            assertFailsWithUnprintable(() -> pool.invokeAny(List.of(THROWS_UNPRINTABLE)));

            assertThat(pool.submit(Thread::currentThread).get()).isSameAs(worker);
            assertThat(pool.stats().failed()).isEqualTo(3);
        }
    }

    @Test
    void aFailureThatCannotBePrintedIsLoggedByItsClass() throws Exception {
        try (CapturedLog log = new CapturedLog();
                ThreadPool pool = Pools.fixed(1, 1)) {
            pool.submit(THROWS_UNPRINTABLE);
            assertThat(log.next().getThrown()).hasMessageContaining("Unprintable");
        }
    }

    @Test
    void aTaskThatCannotBePrintedIsStillRefusedAndDumped() throws Exception {
        BlockingTask blocker = blockingTask();
        class Nameless implements Runnable {
            @Override
            public void run() {
                blocker.run();
            }

            @Override
            public String toString() {
                throw new AssertionError("no name");
            }
        }
        ThreadPool pool = built(small().queueCapacity(0).timing());
        pool.execute(new Nameless());
        blocker.awaitStarted();

        assertThatThrownBy(() -> pool.submit(new Nameless()))
                .isInstanceOf(RejectedExecutionException.class)
                .hasMessageContaining("Nameless");
        assertThat(pool.dump().toString()).contains("Nameless");
    }

    @Test
    void aListenerThatShutsDownStartsNoSecondShutdown() throws Exception {
        ScheduledThreadPool pool = built(scheduler().dropTimersAtShutdown());
        AtomicInteger depth = new AtomicInteger();
        AtomicInteger deepest = new AtomicInteger();
        pool.setFailureListener(dropped -> {
            deepest.accumulateAndGet(depth.incrementAndGet(), Math::max);
            pool.close();
            depth.decrementAndGet();
        });
        IntStream.range(0, 20).forEach(i -> pool.schedule(NOTHING, 1, HOURS));

        pool.close();

        assertThat(deepest).hasValue(1);
        assertThat(pool.stats().dropped()).isEqualTo(20);
    }

    @Test
    void aListenerThatSubmitsEachDroppedTaskAgainDoesNotOverflowTheStack() throws Exception {
        ThreadPool pool = full(small().rejectionPolicy(new DiscardPolicy()));
        pool.setFailureListener(dropped -> pool.execute(dropped.task()));
        try (CapturedLog log = new CapturedLog()) {
            pool.execute(NOTHING);
            assertThat(log.next().getMessage()).contains("was dropped");
        }
        assertThat(pool.stats().dropped()).isEqualTo(3);
    }

    @Test
    void aFutureThatThrowsAsItIsDroppedDoesNotKeepTheOthersOpen() {
        ThreadPool pool = built(small().queueCapacity(2));
        occupy(pool);
        pool.execute(new TaskFuture<>(() -> 1) {
            @Override
            protected void done() {
                throw failure;
            }
        });
        Future<?> behind = pool.submit(NOTHING);
        try (CapturedLog unused = new CapturedLog()) {
            assertThat(abort(pool).dropped()).hasSize(2);
        }
        assertThat(behind.isCancelled()).isTrue();
    }

    @RaceTest
    void aTaskThatASinkRefusesDuringAShutdownStillRuns(Race race) throws Exception {
        ThreadPool pool = Pools.fixed(1, 10);
        pool.submit(stuck);
        Future<?> queued = pool.submit(NOTHING);
        pool.shutdown();
        race.awaitQuiet();
        race.endSetUp();
        assertThatIllegalStateException()
                .isThrownBy(() -> pool.getQueue().drainTo(new ArrayList<>() {
                    @Override
                    public boolean add(Runnable task) {
                        go.countDown();
                        race.awaitQuiet();
                        throw failure;
                    }
                }));
        race.awaitQuiet();
        race.promise("The task runs, and only then does the pool end", queued.isDone() && pool.isTerminated());
    }

    @Test
    @SuppressWarnings("removal")
    void aPoolOutlivesTheDaemonGroupThatItWasBuiltIn() throws Exception {
        ThreadGroup group = new ThreadGroup("short-lived");
        group.setDaemon(true);
        AtomicReference<ThreadPool> made = new AtomicReference<>();
        Thread maker = new Thread(group, () -> made.set(Pools.fixed(1, 1)));
        maker.start();
        maker.join();

        try (ThreadPool pool = made.get()) {
            assertThat(pool.submit(() -> 42).get()).isEqualTo(42);
        }
    }

    @Test
    void aTaskThatClosesItsOwnPoolDoesNotWaitForItself() throws Exception {
        for (ThreadPool pool : List.of(built(small()), built(scheduler()))) {
            pool.submit(pool::close).get();
            assertThat(pool.awaitTermination(1, HOURS)).isTrue();
        }
    }

    @Test
    void aTerminationActionThatClosesThePoolDoesNotWaitForItself() {
        ThreadPool pool = built(small());
        pool.onTermination(pool::close);
        pool.close();
        assertThat(pool.isTerminated()).isTrue();
    }

    @Test
    void aQueueThatThrowsInTheMiddleOfShutdownNowLosesNoTask() throws Exception {
        ThreadPool pool = new ThreadPool(1, 1, 0, HOURS, new LinkedBlockingQueue<>() {
            @Override
            public int drainTo(Collection<? super Runnable> sink) {
                super.drainTo(sink, 1);
                throw failure;
            }

            @Override
            public Iterator<Runnable> iterator() {
                throw new UnsupportedOperationException();
            }
        });
        pool.setFailureListener(heard::add);
        occupy(pool);
        List<Future<?>> queued = List.of(pool.submit(NOTHING), pool.submit(NOTHING));

        assertThatThrownBy(pool::shutdownNow).isSameAs(failure);

        assertThat(pool.awaitTermination(1, HOURS)).isTrue();
        queued.forEach(future -> assertThatThrownBy(future::get).isInstanceOf(CancellationException.class));
    }
}
