package dev.poolcraft.testkit;

import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** One thread's wait for a condition that nothing signals. It is on record, so that a hang can be explained. */
record Poll(String what, AtomicLong attempts) {
    private static final long PAUSE_NANOS = TimeUnit.MICROSECONDS.toNanos(500);
    private static final Map<Thread, Poll> IN_PROGRESS = new ConcurrentHashMap<>();

    static Optional<Poll> of(Thread thread) {
        return Optional.ofNullable(IN_PROGRESS.get(thread));
    }

    /** Leaves the interrupt flag alone, since tests look at it. The end of the test ends the wait. */
    static void until(String what, BooleanSupplier condition) {
        Supervisor supervisor = Supervisor.current();
        Poll poll = new Poll(what, new AtomicLong());
        IN_PROGRESS.put(Thread.currentThread(), poll);
        try {
            while (!condition.getAsBoolean()) {
                if (supervisor.isOver()) {
                    throw new AssertionError("The test ended while waiting until " + what);
                }
                poll.attempts.incrementAndGet();
                LockSupport.parkNanos(PAUSE_NANOS);
            }
        } finally {
            IN_PROGRESS.remove(Thread.currentThread());
        }
    }

    static void untilBlocked(Thread thread) {
        until("\"" + thread.getName() + "\" blocks", () -> switch (thread.getState()) {
            case WAITING, TIMED_WAITING -> true;
            // The JDK takes monitors of its own for a moment, to load a class or to end a thread.
            case BLOCKED ->
                Arrays.stream(thread.getStackTrace()).limit(1).anyMatch(top -> OwnCode.includes(top.getClassName()))
                        && thread.getState() == Thread.State.BLOCKED;
            case NEW, RUNNABLE -> false;
            case TERMINATED ->
                throw new AssertionError("Thread \"" + thread.getName() + "\" should have had to wait, but it ended");
        });
    }
}
