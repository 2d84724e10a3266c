package dev.poolcraft.shutdown;

import static java.util.concurrent.TimeUnit.DAYS;

import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.DelayQueue;
import java.util.concurrent.Delayed;
import java.util.concurrent.TimeUnit;

/** A task that a delay queue holds but never hands out. */
record NeverDue(String name) implements Runnable, Delayed {

    @SuppressWarnings("unchecked") // Only NeverDue tasks are put in, and they are both Delayed and Runnable.
    static BlockingQueue<Runnable> queueOf(NeverDue... tasks) {
        return (BlockingQueue<Runnable>) (BlockingQueue<?>) new DelayQueue<>(List.of(tasks));
    }

    @Override
    public void run() {
        throw new AssertionError("A task ran before it was due");
    }

    @Override
    public long getDelay(TimeUnit unit) {
        return unit.convert(1, DAYS);
    }

    @Override
    public int compareTo(Delayed other) {
        return name.compareTo(((NeverDue) other).name);
    }
}
