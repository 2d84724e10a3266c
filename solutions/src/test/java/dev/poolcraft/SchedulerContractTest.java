package dev.poolcraft;

import dev.poolcraft.jdk.PoolcraftScheduler;
import java.util.concurrent.Callable;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import org.junit.jupiter.api.Nested;

/** One suite, run on our two schedulers and on the JDK's. Each needs a subclass of its own, with the same overrides. */
class SchedulerContractTest {
    @Nested
    class Ours extends SchedulerContract {
        @Override
        Scheduler create(int core) {
            class Subject extends ScheduledThreadPool implements Scheduler {
                Subject(int size) {
                    super(size);
                }

                @Override
                protected <V> RunnableScheduledFuture<V> decorateTask(Runnable r, RunnableScheduledFuture<V> task) {
                    return decorate(r, task);
                }

                @Override
                protected <V> RunnableScheduledFuture<V> decorateTask(Callable<V> c, RunnableScheduledFuture<V> task) {
                    return decorate(c, task);
                }
            }
            return new Subject(core);
        }
    }

    @Nested
    class TypedAsTheJdks extends SchedulerContract {
        @Override
        Scheduler create(int core) {
            class Subject extends PoolcraftScheduler implements Scheduler {
                Subject(int size) {
                    super(size);
                }

                @Override
                protected <V> RunnableScheduledFuture<V> decorateTask(Runnable r, RunnableScheduledFuture<V> task) {
                    return decorate(r, task);
                }

                @Override
                protected <V> RunnableScheduledFuture<V> decorateTask(Callable<V> c, RunnableScheduledFuture<V> task) {
                    return decorate(c, task);
                }
            }
            return new Subject(core);
        }
    }

    @Nested
    class TheJdks extends SchedulerContract {
        @Override
        Scheduler create(int core) {
            class Subject extends ScheduledThreadPoolExecutor implements Scheduler {
                Subject(int size) {
                    super(size);
                }

                @Override
                protected <V> RunnableScheduledFuture<V> decorateTask(Runnable r, RunnableScheduledFuture<V> task) {
                    return decorate(r, task);
                }

                @Override
                protected <V> RunnableScheduledFuture<V> decorateTask(Callable<V> c, RunnableScheduledFuture<V> task) {
                    return decorate(c, task);
                }
            }
            return new Subject(core);
        }
    }
}
