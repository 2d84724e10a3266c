package dev.poolcraft.race.model;

import dev.poolcraft.race.run.Access;
import dev.poolcraft.race.run.Fiber;
import dev.poolcraft.race.run.VirtualClock;
import dev.poolcraft.race.run.Wait;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** The common pool and its tasks. Tasks stay the JDK's own, but a wait for one is over before the real call begins. */
public final class ForkJoinCalls {

    private ForkJoinCalls() {}

    @StandsFor(value = ForkJoinPool.class, also = "asyncCommonPool", step = false)
    public static ForkJoinPool commonPool() {
        return ModelCommonPool.INSTANCE;
    }

    @StandsFor(value = ForkJoinPool.class, step = false)
    public static int getCommonPoolParallelism() {
        return ModelCommonPool.PARALLELISM;
    }

    @StandsFor(value = ForkJoinPool.class, step = false)
    public static void managedBlock(ForkJoinPool.ManagedBlocker blocker) throws InterruptedException {
        boolean done = false;
        while (!done) {
            done = blocker.isReleasable() || blocker.block();
        }
    }

    @StandsFor(ForkJoinTask.class)
    public static <V> ForkJoinTask<V> fork(ForkJoinTask<V> task) {
        commonPool().execute(() -> {
            task.quietlyInvoke();
            Fiber.current().access(task, Access.UPDATE);
        });
        return task;
    }

    @StandsFor(ForkJoinTask.class)
    public static void invokeAll(ForkJoinTask<?> first, ForkJoinTask<?> second) {
        invokeAll(List.of(first, second));
    }

    @StandsFor(ForkJoinTask.class)
    public static void invokeAll(ForkJoinTask<?>... tasks) {
        invokeAll(List.of(tasks));
    }

    @StandsFor(ForkJoinTask.class)
    public static <T extends ForkJoinTask<?>> Collection<T> invokeAll(Collection<T> tasks) {
        tasks.forEach(commonPool()::execute);
        for (T task : tasks) {
            beforeJoin(task);
            task.join();
        }
        return tasks;
    }

    /** This and the next two are called before any future's wait, and leave other kinds of future alone. */
    public static void beforeJoin(@Nullable Object future) {
        await(future, VirtualClock.NEVER, false);
    }

    public static void beforeGet(@Nullable Object future) throws InterruptedException {
        if (!await(future, VirtualClock.NEVER, true)) {
            ModelThread.current().throwIfInterrupted();
        }
    }

    public static void beforeTimedGet(@Nullable Object future, long time, TimeUnit unit)
            throws InterruptedException, TimeoutException {
        if (future instanceof ForkJoinTask && !await(future, TimeCalls.deadlineIn(unit.toNanos(time)), true)) {
            ModelThread.current().throwIfInterrupted();
            throw new TimeoutException();
        }
    }

    private static boolean await(@Nullable Object future, long deadline, boolean interruptible) {
        if (!(future instanceof ForkJoinTask<?> task)) {
            return true;
        }
        Fiber.current().block(new Wait(task::isDone, deadline, interruptible, false));
        Fiber.current().access(task, Access.UPDATE);
        return task.isDone();
    }
}
