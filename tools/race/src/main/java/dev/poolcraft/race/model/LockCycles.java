package dev.poolcraft.race.model;

import dev.poolcraft.race.run.Fiber;
import dev.poolcraft.race.run.Run;
import dev.poolcraft.race.run.VirtualClock;
import dev.poolcraft.race.run.Wait;
import java.util.ArrayList;
import java.util.List;

/** Threads may still be blocked when a scenario ends, as idle workers are, but not on one another's locks. */
final class LockCycles {

    private LockCycles() {}

    static boolean exist(Run run) {
        List<ModelThread> stuck = new ArrayList<>();
        for (Fiber fiber : run.fibers()) {
            Wait wait = fiber.waiting();
            ModelThread thread = (ModelThread) fiber.thread;
            if (thread.awaitedLock != null && wait != null && wait.deadline() == VirtualClock.NEVER) {
                stuck.add(thread);
            }
        }
        // A thread whose lock is held by none of the stuck ones could still get it. What remains holds a cycle.
        boolean shrank = true;
        while (shrank) {
            List<ModelThread> holders = List.copyOf(stuck);
            shrank = stuck.removeIf(waiter -> holders.stream().noneMatch(holder -> holds(holder, waiter)));
        }
        return !stuck.isEmpty();
    }

    private static boolean holds(ModelThread holder, ModelThread waiter) {
        return waiter.awaitedLock != null && holder.locks.includes(waiter.awaitedLock);
    }
}
