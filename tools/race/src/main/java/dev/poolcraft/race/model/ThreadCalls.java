package dev.poolcraft.race.model;

import dev.poolcraft.race.run.Fiber;
import dev.poolcraft.race.run.Wait;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** The static and final methods of {@code Thread}, which {@link ModelThread} cannot override. */
public final class ThreadCalls {

    private ThreadCalls() {}

    @StandsFor(value = Thread.class, step = false)
    public static Thread currentThread() {
        return Fiber.current().thread;
    }

    @StandsFor(Thread.class)
    public static boolean interrupted() {
        return ModelThread.current().clearInterrupt();
    }

    @StandsFor(value = Thread.class, step = false)
    public static long threadId(Thread thread) {
        return thread.hashCode();
    }

    @StandsFor(Thread.class)
    public static boolean isAlive(Thread thread) {
        Thread.State state = ModelThread.of(thread).getState();
        return state != Thread.State.NEW && state != Thread.State.TERMINATED;
    }

    @StandsFor(value = Thread.class, also = "yield", step = false)
    public static void onSpinWait() {
        Fiber.current().spin();
    }

    @StandsFor(Thread.class)
    public static void join(Thread thread) throws InterruptedException {
        join(thread, 0);
    }

    @StandsFor(Thread.class)
    public static void join(Thread thread, long millis) throws InterruptedException {
        join(thread, millis, 0);
    }

    @StandsFor(Thread.class)
    public static void join(Thread thread, long millis, int nanos) throws InterruptedException {
        joinUntil(thread, TimeCalls.deadlineOrNever(millis, nanos));
    }

    @StandsFor(Thread.class)
    public static boolean join(Thread thread, Duration time) throws InterruptedException {
        timedJoin(TimeUnit.NANOSECONDS, thread, TimeUnit.NANOSECONDS.convert(time));
        return !isAlive(thread);
    }

    @StandsFor(TimeUnit.class)
    public static void timedJoin(TimeUnit unit, Thread thread, long time) throws InterruptedException {
        if (time > 0) {
            joinUntil(thread, TimeCalls.deadlineIn(unit.toNanos(time)));
        }
    }

    private static void joinUntil(Thread thread, long deadline) throws InterruptedException {
        ModelThread target = ModelThread.of(thread);
        Fiber.current().block(new Wait(() -> !target.running(), deadline, true, false));
        if (isAlive(target)) {
            ModelThread.current().throwIfInterrupted();
        }
    }

    @StandsFor(Thread.class)
    public static void sleep(long millis) throws InterruptedException {
        sleep(millis, 0);
    }

    @StandsFor(Thread.class)
    public static void sleep(long millis, int nanos) throws InterruptedException {
        sleepFor(TimeCalls.nanos(millis, nanos));
    }

    @StandsFor(Thread.class)
    public static void sleep(Duration time) throws InterruptedException {
        sleepFor(TimeUnit.NANOSECONDS.convert(time));
    }

    @StandsFor(TimeUnit.class)
    public static void sleep(TimeUnit unit, long time) throws InterruptedException {
        if (time > 0) {
            sleepFor(unit.toNanos(time));
        }
    }

    private static void sleepFor(long nanos) throws InterruptedException {
        Fiber.current().block(new Wait(() -> false, TimeCalls.deadlineIn(nanos), true, false));
        ModelThread.current().throwIfInterrupted();
    }
}
