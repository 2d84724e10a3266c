package dev.poolcraft;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.ThreadFactory;

/** The common kinds of pool, ready made. */
public final class Pools {
    private Pools() {}

    /** Returns a scheduler that keeps the given number of threads. */
    public static ScheduledThreadPool scheduled(int threads) {
        return new ScheduledThreadPool(threads);
    }

    /** As {@link #scheduled(int)}, with threads from the given factory. */
    public static ScheduledThreadPool scheduled(int threads, ThreadFactory threadFactory) {
        return new ScheduledThreadPool(threads, threadFactory);
    }

    /** Returns a scheduler that runs one task at a time, and cannot be resized. */
    public static ScheduledThreadPool singleScheduled() {
        return new SingleScheduler(null);
    }

    /** As {@link #singleScheduled()}, with threads from the given factory. */
    public static ScheduledThreadPool singleScheduled(ThreadFactory threadFactory) {
        return new SingleScheduler(requireNonNull(threadFactory, "threadFactory is null"));
    }
}
