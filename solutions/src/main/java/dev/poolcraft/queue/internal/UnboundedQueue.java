package dev.poolcraft.queue.internal;

import java.util.concurrent.TimeUnit;

/** A queue whose {@code offer} always succeeds, so that no producer waits. */
public abstract class UnboundedQueue<E> extends SnapshotQueue<E> {
    protected UnboundedQueue() {}

    /** Never waits, as there is always room. */
    @Override
    public boolean offer(E element, long timeout, TimeUnit unit) {
        return offer(element);
    }

    /** Never waits, as there is always room. */
    @Override
    public void put(E element) {
        offer(element);
    }

    @Override
    public int remainingCapacity() {
        return Integer.MAX_VALUE;
    }
}
