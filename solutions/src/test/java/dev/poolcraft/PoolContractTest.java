package dev.poolcraft;

import static java.util.concurrent.TimeUnit.HOURS;

import dev.poolcraft.jdk.PoolcraftExecutor;
import dev.poolcraft.policy.CallerRunsPolicy;
import dev.poolcraft.policy.DiscardOldestPolicy;
import dev.poolcraft.policy.DiscardPolicy;
import dev.poolcraft.queue.HandoffQueue;
import dev.poolcraft.queue.LinkedQueue;
import java.time.Duration;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.RunnableFuture;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Consumer;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

/**
 * One suite, run on the JDK's pool and on ours with each kind of queue and option. The subclasses have the same
 * overrides, word for word: that the same text compiles on each pool is part of the claim.
 */
class PoolContractTest {

    /** A pool that takes the JDK's rejection handlers. */
    interface JdkPool extends PoolContract.Pool {
        void setRejectedExecutionHandler(RejectedExecutionHandler handler);

        @Override
        default void onRejection(Consumer<Runnable> handler) {
            setRejectedExecutionHandler((task, pool) -> handler.accept(task));
        }

        @Override
        default void use(PoolContract.Policy policy) {
            setRejectedExecutionHandler(
                    switch (policy) {
                        case CALLER_RUNS -> new ThreadPoolExecutor.CallerRunsPolicy();
                        case DISCARD -> new ThreadPoolExecutor.DiscardPolicy();
                        case DISCARD_OLDEST -> new ThreadPoolExecutor.DiscardOldestPolicy();
                    });
        }
    }

    @Nested
    class TheJdks extends PoolContract {
        @Override
        Pool create(int core, int maximum, int capacity) {
            class Subject extends ThreadPoolExecutor implements JdkPool {
                Subject(BlockingQueue<Runnable> queue) {
                    super(core, maximum, 1, HOURS, queue, threads);
                }

                @Override
                public void execute(Runnable task) {
                    executed.add(task);
                    super.execute(task);
                }

                @Override
                public ThreadFactory getThreadFactory() {
                    return factoryOverride.apply(super.getThreadFactory());
                }

                @Override
                protected <T> RunnableFuture<T> newTaskFor(Callable<T> task) {
                    return ownFutures ? new OwnFuture<>(task) : super.newTaskFor(task);
                }

                @Override
                protected void beforeExecute(Thread thread, Runnable task) {
                    before.accept(thread, task);
                }

                @Override
                protected void afterExecute(Runnable task, Throwable thrown) {
                    after.accept(task, thrown);
                }

                @Override
                protected void terminated() {
                    atTermination.run();
                }
            }
            return new Subject(capacity == 0 ? new SynchronousQueue<>() : new LinkedBlockingQueue<>(capacity));
        }
    }

    @Nested
    class TypedAsTheJdks extends PoolContract {
        @Override
        Pool create(int core, int maximum, int capacity) {
            class Subject extends PoolcraftExecutor implements JdkPool {
                Subject(BlockingQueue<Runnable> queue) {
                    super(core, maximum, 1, HOURS, queue, threads);
                    poolcraft().setFailureListener(ignored -> {});
                }

                @Override
                public void execute(Runnable task) {
                    executed.add(task);
                    super.execute(task);
                }

                @Override
                public ThreadFactory getThreadFactory() {
                    return factoryOverride.apply(super.getThreadFactory());
                }

                @Override
                protected <T> RunnableFuture<T> newTaskFor(Callable<T> task) {
                    return ownFutures ? new OwnFuture<>(task) : super.newTaskFor(task);
                }

                @Override
                protected void beforeExecute(Thread thread, Runnable task) {
                    before.accept(thread, task);
                }

                @Override
                protected void afterExecute(Runnable task, Throwable thrown) {
                    after.accept(task, thrown);
                }

                @Override
                protected void terminated() {
                    atTermination.run();
                }
            }
            return new Subject(capacity == 0 ? new SynchronousQueue<>() : new SegmentQueue<>(capacity));
        }
    }

    abstract static class OurContract extends PoolContract {
        /** States the queue, and any options. */
        abstract ThreadPoolBuilder describe(int core, int maximum, int capacity);

        static ThreadPoolBuilder builder(int core, int maximum, int capacity) {
            return ThreadPool.builder()
                    .threads(core, maximum)
                    .keepAlive(Duration.ofHours(1))
                    .queueCapacity(capacity);
        }

        @Override
        Pool create(int core, int maximum, int capacity) {
            class Subject extends ThreadPool implements Pool {
                Subject(ThreadPoolBuilder settings) {
                    super(settings.threadFactory(threads).failureListener(ignored -> {}));
                }

                @Override
                public void onRejection(Consumer<Runnable> handler) {
                    setRejectedExecutionHandler((task, pool) -> handler.accept(task));
                }

                @Override
                public void use(Policy policy) {
                    setRejectedExecutionHandler(
                            switch (policy) {
                                case CALLER_RUNS -> new CallerRunsPolicy();
                                case DISCARD -> new DiscardPolicy();
                                case DISCARD_OLDEST -> new DiscardOldestPolicy();
                            });
                }

                @Override
                public void execute(Runnable task) {
                    executed.add(task);
                    super.execute(task);
                }

                @Override
                public ThreadFactory getThreadFactory() {
                    return factoryOverride.apply(super.getThreadFactory());
                }

                @Override
                protected <T> RunnableFuture<T> newTaskFor(Callable<T> task) {
                    return ownFutures ? new OwnFuture<>(task) : super.newTaskFor(task);
                }

                @Override
                protected void beforeExecute(Thread thread, Runnable task) {
                    before.accept(thread, task);
                }

                @Override
                protected void afterExecute(Runnable task, Throwable thrown) {
                    after.accept(task, thrown);
                }

                @Override
                protected void terminated() {
                    atTermination.run();
                }
            }
            return new Subject(describe(core, maximum, capacity));
        }
    }

    @Nested
    class ConstructedOnTheJdksQueues extends OurContract {
        @Override
        ThreadPoolBuilder describe(int core, int maximum, int capacity) {
            return ThreadPoolBuilder.classic(
                    core,
                    maximum,
                    1,
                    HOURS,
                    capacity == 0 ? new SynchronousQueue<>() : new ArrayBlockingQueue<>(capacity));
        }
    }

    @Nested
    class ConstructedOnPlainQueues extends OurContract {
        @Override
        ThreadPoolBuilder describe(int core, int maximum, int capacity) {
            return ThreadPoolBuilder.classic(
                    core, maximum, 1, HOURS, capacity == 0 ? new HandoffQueue<>(true) : new LinkedQueue<>(capacity));
        }
    }

    @Nested
    class Built extends OurContract {
        @Override
        ThreadPoolBuilder describe(int core, int maximum, int capacity) {
            return builder(core, maximum, capacity);
        }
    }

    @Nested
    class BuiltWithEveryOption extends OurContract {
        private boolean priorities = true;

        @Override
        ThreadPoolBuilder describe(int core, int maximum, int capacity) {
            ThreadPoolBuilder builder =
                    builder(core, maximum, capacity).timing().decorator(task -> task);
            return priorities && capacity > 0 ? builder.priorities() : builder;
        }

        @Test
        @Override
        void thePoliciesDecideTheFateOfARefusedTask() throws Exception {
            priorities = false; // A pool that has them refuses discard-oldest.
            super.thePoliciesDecideTheFateOfARefusedTask();
        }
    }
}
