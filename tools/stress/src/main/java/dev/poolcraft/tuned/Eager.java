package dev.poolcraft.tuned;

/** Makes queues that spin from their first wait. A sample is over before an ordinary queue would start to. */
public final class Eager {
    private Eager() {}

    /** Returns such a queue. */
    public static <E> SegmentQueue<E> segmentQueue(int capacity) {
        return new SegmentQueue<>(capacity, new Patience(Integer.MAX_VALUE));
    }
}
