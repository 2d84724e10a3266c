package dev.poolcraft.testkit;

import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** The threads of one test: all that were not alive when it began, whoever started them. */
final class TestThreads {
    /** Threads that the JDK shares between callers. They may work for a test that did not start them. */
    private static final List<String> SHARED_NAMES =
            List.of("ForkJoinPool", "CompletableFutureDelayScheduler", "VirtualThread", "process reaper");

    private final Set<Thread> older = Set.copyOf(allThreads());

    boolean isOlderThanTest(Thread thread) {
        return older.contains(thread) && !isShared(thread);
    }

    List<Thread> own() {
        return allThreads().stream()
                .filter(thread -> !older.contains(thread) && !isShared(thread))
                .toList();
    }

    /** Whether one of the JDK's shared threads is working or has an alarm set, and so may yet wake the test. */
    boolean sharedThreadIsActive() {
        return allThreads().stream().anyMatch(thread -> isShared(thread) && thread.getState() != Thread.State.WAITING);
    }

    private static boolean isShared(Thread thread) {
        return SHARED_NAMES.stream().anyMatch(thread.getName()::startsWith);
    }

    private static List<Thread> allThreads() {
        ThreadGroup root = Thread.currentThread().getThreadGroup();
        while (root.getParent() != null) {
            root = root.getParent();
        }
        for (int room = 64; ; room *= 2) {
            Thread[] threads = new Thread[room];
            int count = root.enumerate(threads);
            if (count < room) {
                return Arrays.asList(threads).subList(0, count);
            }
        }
    }
}
