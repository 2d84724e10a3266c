package dev.poolcraft.race.model;

import dev.poolcraft.race.run.Access;
import dev.poolcraft.race.run.Fiber;
import dev.poolcraft.race.run.VirtualClock;
import dev.poolcraft.race.run.Wait;
import dev.poolcraft.race.trace.Action;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** {@code synchronized}, {@code wait} and {@code notify}. No real monitor is ever taken. */
public final class MonitorCalls {

    static final class Monitor {
        @Nullable
        Fiber owner;

        int depth;
        final Deque<Fiber> waiters = new ArrayDeque<>();
    }

    private MonitorCalls() {}

    public static void enter(Object lock) {
        Fiber fiber = Fiber.current();
        Monitor monitor = monitorOf(Objects.requireNonNull(lock), fiber);
        if (monitor.owner == fiber) {
            monitor.depth++;
        } else {
            take(lock, monitor, 1);
        }
    }

    /** Never throws: the compiler's handler for a synchronized block would call it again for ever. */
    public static void exit(Object lock) {
        Fiber fiber = Fiber.evenIfDiscarded();
        if (fiber.run.over()) {
            return;
        }
        Monitor monitor = monitorOf(lock, fiber);
        if (--monitor.depth == 0) {
            release(lock, monitor);
        }
    }

    @StandsFor(value = Thread.class, step = false)
    public static boolean holdsLock(Object lock) {
        Fiber fiber = Fiber.current();
        return monitorOf(lock, fiber).owner == fiber;
    }

    @StandsFor(Object.class)
    public static void wait(Object lock) throws InterruptedException {
        waitUntil(lock, VirtualClock.NEVER);
    }

    @StandsFor(Object.class)
    public static void wait(Object lock, long millis) throws InterruptedException {
        wait(lock, millis, 0);
    }

    @StandsFor(Object.class)
    public static void wait(Object lock, long millis, int nanos) throws InterruptedException {
        waitUntil(lock, TimeCalls.deadlineOrNever(millis, nanos));
    }

    @StandsFor(TimeUnit.class)
    public static void timedWait(TimeUnit unit, Object lock, long time) throws InterruptedException {
        if (time > 0) {
            waitUntil(lock, TimeCalls.deadlineIn(unit.toNanos(time)));
        }
    }

    @StandsFor(Object.class)
    public static void notify(Object lock) {
        Deque<Fiber> waiters = owned(lock).waiters;
        // The JVM may wake any waiter. By default the model wakes the one that has waited longest.
        if (waiters.size() > 1
                && Fiber.current()
                        .takesRareCourse(Action.OTHER_REMARK, "notify picks the thread that began to wait last")) {
            waiters.pollLast();
        } else {
            waiters.poll();
        }
    }

    @StandsFor(Object.class)
    public static void notifyAll(Object lock) {
        owned(lock).waiters.clear();
    }

    private static void waitUntil(Object lock, long deadline) throws InterruptedException {
        Fiber fiber = Fiber.current();
        Monitor monitor = owned(lock);
        ModelThread.current().throwIfInterrupted();
        int depth = monitor.depth;
        monitor.waiters.add(fiber);
        release(lock, monitor);
        fiber.block(new Wait(() -> monitor.owner == null && !monitor.waiters.contains(fiber), deadline, true, true));
        boolean notified = !monitor.waiters.remove(fiber);
        take(lock, monitor, depth);
        if (!notified) {
            ModelThread.current().throwIfInterrupted();
        }
    }

    private static void take(Object lock, Monitor monitor, int depth) {
        Fiber fiber = Fiber.current();
        ModelThread thread = ModelThread.current();
        fiber.access(monitor, Access.UNORDERED_WRITE);
        thread.awaitedLock = lock;
        fiber.block(Wait.until(() -> monitor.owner == null));
        thread.awaitedLock = null;
        fiber.access(monitor, Access.READ);
        monitor.owner = fiber;
        monitor.depth = depth;
        thread.locks.set(lock, true);
    }

    private static void release(Object lock, Monitor monitor) {
        Fiber.current().access(monitor, Access.WRITE);
        monitor.owner = null;
        ModelThread.current().locks.set(lock, false);
    }

    private static Monitor owned(Object lock) {
        if (!holdsLock(lock)) {
            throw new IllegalMonitorStateException("The current thread does not hold this object's monitor");
        }
        return monitorOf(lock, Fiber.current());
    }

    private static Monitor monitorOf(Object lock, Fiber fiber) {
        return fiber.run.attachment(lock, Monitor.class, Monitor::new);
    }
}
