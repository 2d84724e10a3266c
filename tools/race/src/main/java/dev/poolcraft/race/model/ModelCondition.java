package dev.poolcraft.race.model;

import dev.poolcraft.race.run.Fiber;
import dev.poolcraft.race.run.VirtualClock;
import dev.poolcraft.race.run.Wait;
import java.util.ArrayDeque;
import java.util.Date;
import java.util.Deque;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;

/** A condition of a {@link ModelSynchronizer}. A signal moves the longest waiter to the lock's queue. */
class ModelCondition implements Condition {

    private final Deque<WaitQueue.Node> waiters = new ArrayDeque<>(2);
    private final ModelSynchronizer lock;

    ModelCondition(ModelSynchronizer lock) {
        this.lock = lock;
    }

    @Override
    public void await() throws InterruptedException {
        pauseInterruptibly(VirtualClock.NEVER);
    }

    @Override
    public void awaitUninterruptibly() {
        pause(VirtualClock.NEVER, false);
    }

    @Override
    public long awaitNanos(long nanos) throws InterruptedException {
        VirtualClock clock = Fiber.current().run.clock;
        long start = clock.now();
        pauseInterruptibly(clock.deadlineIn(nanos));
        return Math.max(0, nanos) - (clock.now() - start);
    }

    @Override
    public boolean await(long time, TimeUnit unit) throws InterruptedException {
        return pauseInterruptibly(TimeCalls.deadlineIn(unit.toNanos(time)));
    }

    @Override
    @SuppressWarnings("JavaUtilDate") // The interface demands it.
    public boolean awaitUntil(Date deadline) throws InterruptedException {
        return pauseInterruptibly(TimeCalls.deadlineAt(deadline.getTime()));
    }

    /** Returns false if the time ran out. */
    private boolean pauseInterruptibly(long deadline) throws InterruptedException {
        ModelThread.current().throwIfInterrupted();
        if (pause(deadline, true)) {
            return true;
        }
        ModelThread.current().throwIfInterrupted();
        return !Fiber.current().run.clock.reached(deadline);
    }

    /** Gives up the lock, waits, and takes it back. Returns whether a signal ended the wait. */
    private boolean pause(long deadline, boolean interruptible) {
        Fiber fiber = Fiber.current();
        // The JDK's queues are trusted to loop round their waits, so only direct calls wake spuriously.
        boolean direct = fiber.site().name().startsWith("await");
        requireLock();
        fiber.run.faults.allocateWaitNode(fiber);
        WaitQueue queue = lock.queue;
        WaitQueue.Node node = new WaitQueue.Node(false);
        waiters.add(node);
        long holds = lock.getLongState();
        lock.release(holds);
        fiber.block(new Wait(() -> queue.mayTry(node), deadline, interruptible, direct));
        boolean signalled = !waiters.remove(node);
        if (!signalled) {
            node.woken = true;
            queue.nodes.add(node);
        }
        queue.acquireQueued(node, () -> lock.tryAcquire(holds), VirtualClock.NEVER, false);
        return signalled;
    }

    @Override
    public void signal() {
        if (waiterCount() > 0) {
            lock.queue.nodes.add(waiters.remove());
        }
    }

    @Override
    public void signalAll() {
        requireLock();
        lock.queue.nodes.addAll(waiters);
        waiters.clear();
    }

    int waiterCount() {
        requireLock();
        return waiters.size();
    }

    private void requireLock() {
        if (!lock.isHeldExclusively()) {
            throw new IllegalMonitorStateException("The current thread does not hold this condition's lock");
        }
    }
}
