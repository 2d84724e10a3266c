package dev.poolcraft.race.model;

import dev.poolcraft.race.run.Fiber;
import java.lang.invoke.VarHandle;
import java.util.concurrent.ForkJoinWorkerThread;

/** What the copies of JDK classes need from packages that are closed to them, and the memory fences. */
public final class JdkInternals {

    private static final Object FENCES = new Object();

    private JdkInternals() {}

    @StandsFor(value = ForkJoinWorkerThread.class, step = false)
    public static boolean hasKnownQueuedWork() {
        return false;
    }

    /** Every fence is taken to order everything around it with every other fence: too kind, never too harsh. */
    @StandsFor(
            value = VarHandle.class,
            also = {"acquireFence", "releaseFence", "loadLoadFence", "storeStoreFence"},
            step = false)
    public static void fullFence() {
        Fiber fiber = Fiber.current();
        fiber.run.memory.fence(fiber, fiber.run.memory.cell(FENCES));
    }

    /** Takes the place of {@code jdk.internal.vm.SharedThreadContainer}, through which newer pools start threads. */
    @SuppressWarnings("unused") // The name only serves thread dumps.
    public static final class ThreadContainer {

        public static ThreadContainer create(String name) {
            return new ThreadContainer();
        }

        public void start(Thread thread) {
            thread.start();
        }

        public void close() {}
    }

    /** Takes the place of {@code jdk.internal.util.ArraysSupport}, with which a priority queue grows. */
    public static final class ArrayGrowth {

        private ArrayGrowth() {}

        public static int newLength(int length, int leastGrowth, int preferredGrowth) {
            return Math.addExact(length, Math.max(leastGrowth, preferredGrowth));
        }
    }
}
