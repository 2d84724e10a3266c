package dev.poolcraft;

import dev.poolcraft.jdk.PoolcraftExecutor;
import dev.poolcraft.jdk.PoolcraftScheduler;

/**
 * Subclasses whose hooks run the given code. With {@code jdkTyped}, the result is the pool inside a JDK-typed class,
 * which sends each submission, removal and shutdown through that class.
 */
public final class HookedPools {
    private HookedPools() {}

    /** The hook runs before each task. */
    public static ThreadPool scheduler(Runnable hook, SchedulerBuilder builder, boolean jdkTyped) {
        if (jdkTyped) {
            return new PoolcraftScheduler(builder) {
                @Override
                protected void beforeExecute(Thread thread, Runnable task) {
                    hook.run();
                }
            }.poolcraft();
        }
        return new ScheduledThreadPool(builder) {
            @Override
            protected void beforeExecute(Thread thread, Runnable task) {
                hook.run();
            }
        };
    }

    /** The hook runs before and after each task. */
    public static ThreadPool pool(Runnable hook, ThreadPoolBuilder builder, boolean jdkTyped) {
        if (jdkTyped) {
            return new PoolcraftExecutor(builder) {
                @Override
                protected void beforeExecute(Thread thread, Runnable task) {
                    hook.run();
                }

                @Override
                protected void afterExecute(Runnable task, Throwable failure) {
                    hook.run();
                }
            }.poolcraft();
        }
        return new ThreadPool(builder) {
            @Override
            protected void beforeExecute(Thread thread, Runnable task) {
                hook.run();
            }

            @Override
            protected void afterExecute(Runnable task, Throwable failure) {
                hook.run();
            }
        };
    }
}
