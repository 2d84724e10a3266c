package dev.poolcraft;

import static java.util.concurrent.TimeUnit.DAYS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.testkit.BlockingTask;
import dev.poolcraft.testkit.ConcurrencyFixture;
import dev.poolcraft.testkit.Gate;
import dev.poolcraft.testkit.Tasks;
import java.lang.ref.Reference;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RunnableFuture;

/** What the tests of whole pools share. */
abstract class PoolFixture extends ConcurrencyFixture {
    static final Runnable NOTHING = () -> {};

    /** Longer than any test lasts. */
    static final Duration LONG = Duration.ofHours(1);

    @SuppressWarnings("serial")
    static final class Unprintable extends RuntimeException {
        @Override
        public String getMessage() {
            throw new IllegalStateException("no message");
        }
    }

    static final Callable<Object> THROWS_UNPRINTABLE = Tasks.failingWith(new Unprintable());

    final RuntimeException failure = new IllegalStateException("no database");
    final BlockingQueue<Failure> heard = new LinkedBlockingQueue<>();

    final Runnable failing = Tasks.throwing(failure);

    final Callable<Object> failingCall = Tasks.failingWith(failure);

    final CountDownLatch go = new CountDownLatch(1);

    /** Holds its worker until {@link #go} opens. Unlike {@link #occupy}, it works in a race test. */
    final Callable<Object> stuck = () -> go.await(1, DAYS);

    /** One thread and one place in the queue. Failures go to {@link #heard}. */
    ThreadPoolBuilder small() {
        return ThreadPool.builder().threads(1).queueCapacity(1).failureListener(heard::add);
    }

    SchedulerBuilder scheduler() {
        return ScheduledThreadPool.builder().threads(1).failureListener(heard::add);
    }

    static ThreadPool built(PoolBuilder<?> builder) {
        return stopAfterTest(builder.build());
    }

    static ScheduledThreadPool built(SchedulerBuilder builder) {
        return stopAfterTest(builder.build());
    }

    /** Builds a subclass whose {@code newTaskFor} makes futures of a class that the pool does not know. */
    static ThreadPool builtWithForeignFutures(ThreadPoolBuilder builder) {
        return stopAfterTest(new ThreadPool(builder) {
            @Override
            protected <T> RunnableFuture<T> newTaskFor(Callable<T> task) {
                return new FutureTask<>(task);
            }
        });
    }

    /** Drops the queued tasks at once, interrupts the running ones, and waits for the end. */
    static StopReport abort(ThreadPool pool) {
        return pool.stop(Duration.ZERO, LONG);
    }

    List<Failure.Kind> kindsHeard() {
        return heard.stream().map(Failure::kind).toList();
    }

    static Runnable named(String name, Runnable body) {
        return new Runnable() {
            @Override
            public void run() {
                body.run();
            }

            @Override
            public String toString() {
                return name;
            }
        };
    }

    /** Keeps one of the pool's threads busy until the returned task is released. */
    static BlockingTask occupy(Executor pool) {
        BlockingTask task = blockingTask();
        pool.execute(task);
        task.awaitStarted();
        return task;
    }

    /** Gives the pool a task that throws, and so ends its worker, once the returned gate is opened. */
    Gate crashLater(Executor pool) {
        Gate crash = gate();
        pool.execute(() -> {
            crash.passUninterruptibly();
            throw failure;
        });
        return crash;
    }

    /** Returns a pool whose thread is busy and whose queue is full. */
    static ThreadPool full(ThreadPoolBuilder builder) {
        ThreadPool pool = built(builder);
        occupy(pool);
        while (pool.getQueue().remainingCapacity() > 0) {
            pool.execute(NOTHING);
        }
        return pool;
    }

    /** Returns a queue with one place, such as a user may write who does not expect the pool to search it. */
    static BlockingQueue<Runnable> queueWithNoIterator() {
        return new LinkedBlockingQueue<>(1) {
            @Override
            public Iterator<Runnable> iterator() {
                throw new UnsupportedOperationException();
            }
        };
    }

    /** For a worker that may time out. One that is merely blocked may still be ending its task's future. */
    static void awaitIdle(Thread worker) {
        waitUntil(worker.getName() + " is idle", () -> worker.getState() == Thread.State.TIMED_WAITING);
    }

    static List<Thread> threadsNamed(String prefix) {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().startsWith(prefix))
                .toList();
    }

    static void awaitCollected(Reference<?> reference) {
        for (int i = 0; i < 50 && !reference.refersTo(null); i++) {
            System.gc();
        }
        assertThat(reference.get()).as("what should have been let go").isNull();
    }
}
