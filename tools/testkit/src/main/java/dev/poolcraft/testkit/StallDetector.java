package dev.poolcraft.testkit;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Recognises that a test can never go on, because each of its threads waits without a timeout.
 *
 * <p>One look proves nothing: a thread that has been woken still reads as waiting until it gets a core. So the picture
 * must stay the same over many looks. They are counted, not timed, so that a busy machine stretches the window.
 */
final class StallDetector {
    private static final int LOOKS_BEFORE_COUNTING = 20;
    private static final int LOOKS_FOR_A_VERDICT = 160;
    private static final int FAILED_POLLS_FOR_A_VERDICT = 50;

    private final TestThreads threads;
    private int quietLooks;
    private Map<Thread, Long> waitsAtStart = Map.of();
    private Map<Poll, Long> attemptsAtStart = Map.of();

    StallDetector(TestThreads threads) {
        this.threads = threads;
    }

    /** Takes one more look. */
    boolean isStalled() {
        List<Thread> own = threads.own();
        if (!own.stream().allMatch(StallDetector::dependsOnOthers) || threads.sharedThreadIsActive()) {
            quietLooks = 0;
            return false;
        }
        quietLooks++;
        if (quietLooks == LOOKS_BEFORE_COUNTING) {
            waitsAtStart = waitCounts(own);
            attemptsAtStart = pollAttempts(own);
        }
        if (quietLooks < LOOKS_FOR_A_VERDICT) {
            return false;
        }
        quietLooks = 0;
        return waitCounts(own).equals(waitsAtStart) && samePollsKeptFailing(pollAttempts(own));
    }

    private static boolean dependsOnOthers(Thread thread) {
        Thread.State state = thread.getState();
        return state == Thread.State.WAITING
                || state == Thread.State.BLOCKED
                || Poll.of(thread).isPresent();
    }

    /** Threads that hand work back and forth look idle at most moments, but these counts grow. */
    @SuppressWarnings("deprecation") // Thread.threadId() needs Java 19.
    private static Map<Thread, Long> waitCounts(List<Thread> own) {
        Map<Thread, Long> counts = new HashMap<>();
        for (Thread thread : own) {
            ThreadInfo info = ManagementFactory.getThreadMXBean().getThreadInfo(thread.getId());
            if (info != null && Poll.of(thread).isEmpty()) {
                counts.put(thread, info.getWaitedCount() + info.getBlockedCount());
            }
        }
        return counts;
    }

    private static Map<Poll, Long> pollAttempts(List<Thread> own) {
        Map<Poll, Long> attempts = new HashMap<>();
        for (Thread thread : own) {
            Poll.of(thread).ifPresent(poll -> attempts.put(poll, poll.attempts().get()));
        }
        return attempts;
    }

    private boolean samePollsKeptFailing(Map<Poll, Long> attemptsNow) {
        return attemptsNow.keySet().equals(attemptsAtStart.keySet())
                && attemptsAtStart.entrySet().stream()
                        .allMatch(start ->
                                start.getKey().attempts().get() - start.getValue() >= FAILED_POLLS_FOR_A_VERDICT);
    }
}
