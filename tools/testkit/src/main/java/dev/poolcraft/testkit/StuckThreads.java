package dev.poolcraft.testkit;

import java.lang.management.LockInfo;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.util.List;
import java.util.concurrent.locks.AbstractOwnableSynchronizer;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Explains a hang: for each thread, the line of the project's own code where it stands and what it waits for. */
final class StuckThreads {
    private static final int MOST_THREADS_SHOWN = 12;

    private StuckThreads() {}

    /** The failure carries the stack of {@code testThread}, so that an IDE links to the line where the test hangs. */
    static AssertionError failure(String headline, Thread testThread, List<Thread> threads) {
        StringBuilder message = new StringBuilder(headline);
        threads.stream()
                .limit(MOST_THREADS_SHOWN)
                .flatMap(StuckThreads::describe)
                .forEach(line -> message.append("\n  ").append(line));
        if (threads.size() > MOST_THREADS_SHOWN) {
            message.append("\n  and ")
                    .append(threads.size() - MOST_THREADS_SHOWN)
                    .append(" more threads");
        }
        AssertionError failure = new AssertionError(message.toString());
        failure.setStackTrace(testThread.getStackTrace());
        return failure;
    }

    @SuppressWarnings("deprecation") // Thread.threadId() needs Java 19.
    private static Stream<String> describe(Thread thread) {
        return Stream.ofNullable(ManagementFactory.getThreadMXBean().getThreadInfo(thread.getId(), Integer.MAX_VALUE))
                .map(info -> "\"" + info.getThreadName() + "\" "
                        + Poll.of(thread)
                                .map(poll -> "waits until " + poll.what())
                                .orElseGet(() -> activity(info, LockSupport.getBlocker(thread)))
                        + OwnCode.innermost(info.getStackTrace())
                                .map(StuckThreads::place)
                                .orElse(""));
    }

    private static String activity(ThreadInfo info, @Nullable Object parkedOn) {
        LockInfo awaited = info.getLockInfo();
        if (awaited == null) {
            return info.getThreadState() == Thread.State.RUNNABLE ? "is still running" : "is parked or asleep";
        }
        // The JDK's locks and latches park on an inner class, whose name would mean nothing to their user.
        String name = awaited.getClassName().replaceFirst("\\$\\w*Sync$", "").replaceFirst(".*[.$]", "");
        if (parkedOn instanceof Condition) {
            return "waits for a signal on a Condition";
        }
        if (info.getLockOwnerName() != null && (parkedOn != null || info.getThreadState() == Thread.State.BLOCKED)) {
            return "waits for a lock (" + name + ") held by \"" + info.getLockOwnerName() + "\"";
        }
        if (parkedOn instanceof AbstractOwnableSynchronizer) {
            return "waits for a release of the " + name;
        }
        if (parkedOn != null) {
            return "is parked on the " + name + ", and waits for an unpark";
        }
        return name.equals("Thread") ? "waits for a thread to end" : "waits for a notify on the " + name;
    }

    private static String place(StackTraceElement frame) {
        return " in " + frame.getMethodName() + "(" + OwnCode.lineOf(frame) + ")";
    }
}
