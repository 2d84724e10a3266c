package dev.poolcraft.race.model;

import dev.poolcraft.race.run.Fiber;
import dev.poolcraft.race.run.Wait;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.BooleanSupplier;

/** The threads queued on a {@link ModelSynchronizer}. Only the first tries again, and only after a release. */
final class WaitQueue {

    static final class Node {
        final ModelThread thread = ModelThread.current();
        final boolean shared;
        boolean woken;

        Node(boolean shared) {
            this.shared = shared;
        }
    }

    final Deque<Node> nodes = new ArrayDeque<>(2);
    private final ModelSynchronizer owner;
    private int releases;

    WaitQueue(ModelSynchronizer owner) {
        this.owner = owner;
    }

    /**
     * Tries, then queues and tries again whenever woken.
     *
     * @return false if the deadline passed or, where that counts, an interrupt is pending
     */
    boolean acquire(BooleanSupplier attempt, boolean shared, long deadline, boolean interruptible) {
        int releasesBefore = releases;
        if (attempt.getAsBoolean()) {
            return true;
        }
        Fiber fiber = Fiber.current();
        fiber.run.faults.allocateWaitNode(fiber);
        Node node = new Node(shared);
        // The attempt may have been preempted by a release, which found nobody to wake.
        node.woken = releases != releasesBefore;
        nodes.add(node);
        return acquireQueued(node, attempt, deadline, interruptible);
    }

    boolean acquireQueued(Node node, BooleanSupplier attempt, long deadline, boolean interruptible) {
        Fiber fiber = Fiber.current();
        boolean acquired = false;
        try {
            while (!acquired) {
                node.thread.awaitedLock = owner;
                fiber.block(new Wait(() -> mayTry(node), deadline, interruptible, false));
                node.thread.awaitedLock = null;
                if (!mayTry(node) || (interruptible && node.thread.isInterrupted())) {
                    return false;
                }
                node.woken = false;
                acquired = attempt.getAsBoolean();
            }
            return true;
        } finally {
            if (!fiber.run.over()) {
                leave(node, acquired);
            }
        }
    }

    private void leave(Node node, boolean acquired) {
        boolean wasFirst = nodes.peek() == node;
        nodes.remove(node);
        if (wasFirst && (!acquired || node.shared || node.woken)) {
            wakeFirst();
        }
    }

    boolean mayTry(Node node) {
        return node.woken && nodes.peek() == node;
    }

    void released() {
        releases++;
        wakeFirst();
    }

    private void wakeFirst() {
        Node first = nodes.peek();
        if (first != null) {
            first.woken = true;
        }
    }
}
