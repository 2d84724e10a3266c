package dev.poolcraft.internal.timers;

import java.util.concurrent.locks.AbstractQueuedSynchronizer;

/**
 * A lock that is not reentrant, like a worker's. So it need not note its owner, which costs a {@code ReentrantLock} a
 * write barrier each time. Like a {@code NoFailLock}, it can be taken even when the heap is full.
 */
@SuppressWarnings({"serial", "ThreadPriorityCheck"}) // Never serialized. Yielding lets the holder have our core.
final class Mutex extends AbstractQueuedSynchronizer {
    private static final int FREE = 0;
    private static final int HELD = 1;

    @Override
    protected boolean tryAcquire(int unused) {
        return compareAndSetState(FREE, HELD);
    }

    @Override
    protected boolean tryRelease(int unused) {
        setState(FREE);
        return true;
    }

    boolean tryLock() {
        return tryAcquire(1);
    }

    void lock() {
        try {
            acquire(1);
        } catch (OutOfMemoryError noNode) {
            while (!tryLock()) {
                Thread.yield();
            }
        }
    }

    void unlock() {
        release(1);
    }
}
