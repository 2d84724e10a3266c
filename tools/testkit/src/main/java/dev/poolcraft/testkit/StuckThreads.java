package dev.poolcraft.testkit;

import java.lang.management.LockInfo;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.util.List;
import java.util.stream.Stream;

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
                                .orElseGet(() -> activity(info))
                        + OwnCode.innermost(info.getStackTrace())
                                .map(StuckThreads::place)
                                .orElse(""));
    }

    private static String activity(ThreadInfo info) {
        LockInfo lock = info.getLockInfo();
        if (lock == null) {
            return info.getThreadState() == Thread.State.RUNNABLE ? "is still running" : "is parked or asleep";
        }
        String owner = info.getLockOwnerName() == null ? "" : " held by \"" + info.getLockOwnerName() + "\"";
        return "waits for " + kindOf(lock) + owner;
    }

    private static String kindOf(LockInfo lock) {
        String name = lock.getClassName().substring(lock.getClassName().lastIndexOf('.') + 1);
        if (name.endsWith("$ConditionObject")) {
            return "a signal on a Condition";
        }
        return name.equals("Thread") ? "a thread to end" : "a lock (" + name.replaceFirst("\\$\\w*Sync$", "") + ")";
    }

    private static String place(StackTraceElement frame) {
        return " in " + frame.getMethodName() + "(" + OwnCode.lineOf(frame) + ")";
    }
}
