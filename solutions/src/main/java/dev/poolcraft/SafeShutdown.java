package dev.poolcraft;

import dev.poolcraft.ctl.RunState;
import dev.poolcraft.executor.internal.GuardedBy;
import dev.poolcraft.internal.admission.Recovery;
import dev.poolcraft.internal.observation.Failures;
import dev.poolcraft.shutdown.PoolCore;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Shuts a pool down in such a way that a failure half-way, as for lack of memory, loses no task. */
final class SafeShutdown {
    /** Room for the tasks that submitters may add between our sizing the list and the pool's stopping. */
    private static final int SPARE_ROOM = 64;

    final Recovery recovery;

    private final PoolCore core;
    private final ReentrantLock mainLock;
    private final Consumer<Runnable> discard;
    private volatile Runnable atEachShutdown = () -> {};

    /** The list that the {@code shutdownNow} in progress is filling. */
    @GuardedBy("mainLock")
    private @Nullable List<Runnable> handBack;

    SafeShutdown(PoolCore core, Consumer<Runnable> discard, Failures failures, ThreadFactory threads) {
        this.core = core;
        this.mainLock = core.state().workers().mainLock();
        this.discard = discard;
        this.recovery = new Recovery(core, this::finish, failures::reportBacklog, threads);
    }

    /** Sets what ends the queued tasks that may not run after a shutdown. */
    void atEachShutdown(Runnable action) {
        atEachShutdown = action;
    }

    /** Returns whether the calling thread is in a hook or listener that a shutdown has called. */
    boolean holdsUpTermination() {
        return mainLock.isHeldByCurrentThread();
    }

    void shutdown() {
        // A listener that answers each dropped task with a shutdown would otherwise start this one over, for each task.
        if (holdsUpTermination() && core.isShutdown()) {
            return;
        }
        try {
            core.shutdown();
        } catch (OutOfMemoryError full) {
            recovery.afterError();
            throw full;
        }
        recovery.tryNow();
    }

    /** Called by the layers, under the main lock. */
    void onShutdown() {
        atEachShutdown.run();
    }

    List<Runnable> shutdownNow() {
        List<Runnable> drained = List.of();
        try {
            mainLock.lock();
            List<Runnable> outer = handBack; // The terminated hook may call shutdownNow in its turn.
            try {
                try {
                    handBack = new ArrayList<>(core.getQueue().size() + SPARE_ROOM);
                } catch (OutOfMemoryError noRoomForAll) {
                    handBack = new ArrayList<>(); // The pool must stop, even if the tasks then have to be dropped.
                }
                drained = handBack;
                return core.shutdownNow();
            } finally {
                handBack = outer;
                mainLock.unlock();
            }
        } catch (RuntimeException | Error heapOrQueueFailed) {
            // Nobody will get the list, so these tasks must end here. The recovery ends those that are still queued.
            for (int i = 0; i < drained.size(); i++) {
                discard.accept(drained.get(i));
            }
            recovery.afterError();
            throw heapOrQueueFailed;
        }
    }

    /** Called by the layers, under the main lock. */
    @SuppressWarnings("GuardedBy")
    List<Runnable> drainList() {
        return handBack != null ? handBack : new ArrayList<>();
    }

    /** Called by the layers, under the main lock. */
    @SuppressWarnings("GuardedBy")
    boolean isHandingBack() {
        return handBack != null;
    }

    /** Does again whatever a shutdown that threw may have left out. */
    private void finish() {
        if (core.state().ctl().state() == RunState.SHUTDOWN) {
            core.shutdown();
            return;
        }
        core.state().workers().interruptStartedWorkers();
        // By polling first, since a user's queue may have no iterator. That leaves only timers that are not yet due.
        for (Runnable task = core.getQueue().poll();
                task != null;
                task = core.getQueue().poll()) {
            discard.accept(task);
        }
        if (core.getQueue().isEmpty()) {
            return;
        }
        for (Runnable task : core.getQueue()) {
            if (core.getQueue().remove(task)) {
                discard.accept(task);
            }
        }
    }
}
