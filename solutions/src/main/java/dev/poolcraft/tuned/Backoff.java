package dev.poolcraft.tuned;

/** Short pauses that keep a thread off a cache line which another thread is using. */
final class Backoff {
    static final long COLLISION_NANOS = Long.getLong("collision", 2_000);

    /** Reading the clock takes longer than this anywhere, so the count ends a pause only if the clock stands still. */
    private static final int MIN_NANOS_A_ROUND = 8;

    private Backoff() {}

    /** Lets the winner of a compare-and-set have the line to itself for a few dozen operations. */
    static void afterCollision() {
        pause(COLLISION_NANOS);
    }

    static void pause(long nanos) {
        long start = System.nanoTime();
        for (long round = nanos / MIN_NANOS_A_ROUND; round > 0 && System.nanoTime() - start < nanos; round--) {
            Thread.onSpinWait();
        }
    }
}
