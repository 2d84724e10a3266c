package dev.poolcraft;

import java.time.Duration;

/**
 * A pool's figures. They are read one after another while the pool works, so they need not add up exactly; and a task
 * is counted just after its future ends.
 *
 * <p>Memory consistency: the record is immutable, and reading it orders nothing with the tasks that it counts.
 *
 * @param coreSize the threads to keep even when idle
 * @param maximumSize the most threads to have
 * @param threads the threads that the pool has
 * @param activeThreads those of them that are running a task
 * @param largestThreads the most threads that it has had at once
 * @param queued the tasks in the queue
 * @param queueRemaining how many more the queue would take
 * @param completed the tasks that the pool's threads have run, whether or not they threw; also those
 *     that {@code beforeExecute} or a decorator kept from running
 * @param failed the tasks, and runs of periodic tasks, that threw
 * @param rejected the tasks that were handed to the rejection policy, whatever it did with them
 * @param dropped the tasks that the pool ended unstarted
 * @param threadStartFailures the threads that could not be made or started
 * @param queueWait the times from submission, or from falling due, to start; zero without {@link
 *     PoolBuilder#timing}
 * @param runTime the times from start to end; zero without {@link PoolBuilder#timing}
 * @param oldestQueued how long the oldest task that is still queued has waited; zero without {@link PoolBuilder#timing}
 */
public record PoolStats(
        int coreSize,
        int maximumSize,
        int threads,
        int activeThreads,
        int largestThreads,
        int queued,
        int queueRemaining,
        long completed,
        long failed,
        long rejected,
        long dropped,
        long threadStartFailures,
        Times queueWait,
        Times runTime,
        Duration oldestQueued) {

    /**
     * Measured times, since the pool was made.
     *
     * @param count how many were measured
     * @param total their sum
     * @param longest the longest of them, or of those that are still going on
     * @param recentLongest the same, over the last one to two minutes
     */
    public record Times(long count, Duration total, Duration longest, Duration recentLongest) {
        /** Returns the mean, or zero if nothing was measured. */
        public Duration mean() {
            return count == 0 ? Duration.ZERO : total.dividedBy(count);
        }
    }
}
