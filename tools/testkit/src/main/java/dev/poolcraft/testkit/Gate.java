package dev.poolcraft.testkit;

import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;

/** Holds threads at a chosen line until the test opens it. Once open, it stays open. */
public final class Gate {
    // One permit, handed on by each thread that passes. Unlike a latch, it can be awaited uninterruptibly.
    private final Semaphore turnstile = new Semaphore(0);
    private final AtomicInteger arrivals = new AtomicInteger();

    Gate() {}

    /** Lets every thread through, now and later. */
    public void open() {
        turnstile.release();
    }

    /** Waits until the gate is open or this thread is interrupted. */
    public void pass() throws InterruptedException {
        arrivals.incrementAndGet();
        turnstile.acquire();
        turnstile.release();
    }

    /** Waits until the gate is open. An interrupt that comes meanwhile stays set. */
    public void passUninterruptibly() {
        arrivals.incrementAndGet();
        turnstile.acquireUninterruptibly();
        turnstile.release();
    }

    /** Waits until {@code count} threads in all have come to the gate. */
    public void awaitArrivals(int count) {
        Poll.until(count + " thread(s) have come to the gate", () -> arrivals.get() >= count);
    }
}
