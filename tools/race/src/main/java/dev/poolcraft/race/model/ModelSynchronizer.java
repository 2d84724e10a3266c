package dev.poolcraft.race.model;

import dev.poolcraft.race.run.Access;
import dev.poolcraft.race.run.Fiber;
import dev.poolcraft.race.run.VirtualClock;
import java.util.Collection;
import java.util.concurrent.locks.AbstractOwnableSynchronizer;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Takes the place of {@code AbstractQueuedSynchronizer} and of its twin with a {@code long} state. The
 * JDK's own locks, latches and semaphores run on top of it, so their rules need no second model.
 */
@SuppressWarnings({"serial", "unused"}) // Never serialised; the hooks ignore their arguments until overridden.
public abstract class ModelSynchronizer extends AbstractOwnableSynchronizer {

    private static final ClassValue<Boolean> IS_LOCK = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            return type.getName().contains("java.util.concurrent.locks.Reentrant");
        }
    };

    final WaitQueue queue = new WaitQueue(this);
    private long state;
    private int number;

    protected ModelSynchronizer() {}

    /** What {@code long getState()} is renamed to. */
    protected final long getLongState() {
        Fiber.current().access(this, Access.READ);
        return state;
    }

    protected final int getState() {
        return (int) getLongState();
    }

    protected final void setState(long newState) {
        Fiber.current().access(this, Access.WRITE);
        if (IS_LOCK.get(getClass())) {
            ModelThread.current().locks.change(this, newState - state);
        }
        state = newState;
    }

    protected final void setState(int newState) {
        setState((long) newState);
    }

    protected final boolean compareAndSetState(long expected, long newState) {
        if (getLongState() != expected) {
            return false;
        }
        setState(newState);
        return true;
    }

    protected final boolean compareAndSetState(int expected, int newState) {
        return compareAndSetState((long) expected, (long) newState);
    }

    protected boolean tryAcquire(int amount) {
        throw new UnsupportedOperationException();
    }

    protected boolean tryAcquire(long amount) {
        return tryAcquire((int) amount);
    }

    protected boolean tryRelease(int amount) {
        throw new UnsupportedOperationException();
    }

    protected boolean tryRelease(long amount) {
        return tryRelease((int) amount);
    }

    protected int tryAcquireShared(int amount) {
        throw new UnsupportedOperationException();
    }

    protected long tryAcquireShared(long amount) {
        return tryAcquireShared((int) amount);
    }

    protected boolean tryReleaseShared(int amount) {
        throw new UnsupportedOperationException();
    }

    protected boolean tryReleaseShared(long amount) {
        return tryReleaseShared((int) amount);
    }

    protected boolean isHeldExclusively() {
        throw new UnsupportedOperationException();
    }

    public final void acquire(long amount) {
        queue.acquire(() -> tryAcquire(amount), false, VirtualClock.NEVER, false);
    }

    public final void acquire(int amount) {
        acquire((long) amount);
    }

    public final void acquireShared(long amount) {
        queue.acquire(() -> tryAcquireShared(amount) >= 0, true, VirtualClock.NEVER, false);
    }

    public final void acquireShared(int amount) {
        acquireShared((long) amount);
    }

    public final void acquireInterruptibly(long amount) throws InterruptedException {
        tryAcquireNanos(amount, Long.MAX_VALUE);
    }

    public final void acquireInterruptibly(int amount) throws InterruptedException {
        acquireInterruptibly((long) amount);
    }

    public final void acquireSharedInterruptibly(long amount) throws InterruptedException {
        tryAcquireSharedNanos(amount, Long.MAX_VALUE);
    }

    public final void acquireSharedInterruptibly(int amount) throws InterruptedException {
        acquireSharedInterruptibly((long) amount);
    }

    public final boolean tryAcquireNanos(long amount, long nanos) throws InterruptedException {
        return acquireWithin(() -> tryAcquire(amount), false, nanos);
    }

    public final boolean tryAcquireNanos(int amount, long nanos) throws InterruptedException {
        return tryAcquireNanos((long) amount, nanos);
    }

    public final boolean tryAcquireSharedNanos(long amount, long nanos) throws InterruptedException {
        return acquireWithin(() -> tryAcquireShared(amount) >= 0, true, nanos);
    }

    public final boolean tryAcquireSharedNanos(int amount, long nanos) throws InterruptedException {
        return tryAcquireSharedNanos((long) amount, nanos);
    }

    private boolean acquireWithin(BooleanSupplier attempt, boolean shared, long nanos) throws InterruptedException {
        ModelThread.current().throwIfInterrupted();
        if (queue.acquire(attempt, shared, TimeCalls.deadlineIn(nanos), true)) {
            return true;
        }
        ModelThread.current().throwIfInterrupted();
        return false;
    }

    public final boolean release(long amount) {
        return wakeIf(tryRelease(amount));
    }

    public final boolean release(int amount) {
        return release((long) amount);
    }

    public final boolean releaseShared(long amount) {
        return wakeIf(tryReleaseShared(amount));
    }

    public final boolean releaseShared(int amount) {
        return releaseShared((long) amount);
    }

    private boolean wakeIf(boolean released) {
        if (released && !Fiber.current().observer) {
            queue.released();
        }
        return released;
    }

    public final boolean hasQueuedThreads() {
        return getQueueLength() > 0;
    }

    public final int getQueueLength() {
        Fiber.current().access(this, Access.UNORDERED_READ);
        return queue.nodes.size();
    }

    public final boolean isQueued(Thread thread) {
        return getQueuedThreads().contains(thread);
    }

    public final Collection<Thread> getQueuedThreads() {
        Fiber.current().access(this, Access.UNORDERED_READ);
        return queue.nodes.stream().<Thread>map(node -> node.thread).toList();
    }

    public final @Nullable Thread getFirstQueuedThread() {
        return hasQueuedThreads() ? queue.nodes.getFirst().thread : null;
    }

    public final boolean hasQueuedPredecessors() {
        return hasQueuedThreads() && getFirstQueuedThread() != ModelThread.current();
    }

    /** The JDK's read-write lock calls this. */
    public final boolean apparentlyFirstQueuedIsExclusive() {
        return hasQueuedThreads() && !queue.nodes.getFirst().shared;
    }

    public final boolean hasWaiters(ConditionObject condition) {
        return getWaitQueueLength(condition) > 0;
    }

    public final int getWaitQueueLength(ConditionObject condition) {
        return condition.waiterCount();
    }

    @Override
    public int hashCode() {
        number = Hooks.stableHash(number);
        return number;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other;
    }

    final long stateForTrace() {
        return state;
    }

    final @Nullable Thread ownerForTrace() {
        return getExclusiveOwnerThread();
    }

    /** An inner class with the JDK's name, because subclasses construct it. */
    public class ConditionObject extends ModelCondition {
        public ConditionObject() {
            super(ModelSynchronizer.this);
        }
    }
}
