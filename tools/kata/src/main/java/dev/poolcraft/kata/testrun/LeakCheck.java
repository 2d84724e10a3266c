package dev.poolcraft.kata.testrun;

import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Set;
import org.apache.commons.lang3.ThreadUtils;

/** Judges whether what a run left behind could disturb the next one. Create it before the run. */
final class LeakCheck {
    private static final int MOST_PARKED_THREADS = 100;
    private static final int LOOKS = 10;
    private static final long LOOK_EVERY_MILLIS = 3;
    private static final int MOST_LOADED_CLASSES = 25_000;

    private final Set<Thread> older = Set.copyOf(ThreadUtils.getAllThreads());

    boolean findsNone() throws InterruptedException {
        return ManagementFactory.getThreadMXBean().getThreadCount() <= MOST_PARKED_THREADS
                && newThreadsComeToRest()
                && memoryIsAmple();
    }

    private boolean newThreadsComeToRest() throws InterruptedException {
        for (int look = 0; look < LOOKS; look++) {
            List<Thread> running = ThreadUtils.getAllThreads().stream()
                    .filter(thread -> !older.contains(thread) && thread.getState() == Thread.State.RUNNABLE)
                    .toList();
            if (running.isEmpty()) {
                return true;
            }
            running.get(0).join(LOOK_EVERY_MILLIS);
        }
        return false;
    }

    /** A parked thread keeps its run's classes and their data alive, and a later run must not be blamed for them. */
    private static boolean memoryIsAmple() {
        if (isCrowded()) {
            System.gc();
        }
        return !isCrowded();
    }

    private static boolean isCrowded() {
        Runtime runtime = Runtime.getRuntime();
        return runtime.totalMemory() - runtime.freeMemory() > runtime.maxMemory() / 2
                || ManagementFactory.getClassLoadingMXBean().getLoadedClassCount() > MOST_LOADED_CLASSES;
    }
}
