package dev.poolcraft.internal.timers;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.poolcraft.executor.internal.Deadline;
import dev.poolcraft.executor.internal.GuardedBy;
import dev.poolcraft.internal.queues.Backoff;
import dev.poolcraft.queue.AbstractBlockingQueue;
import dev.poolcraft.queue.internal.TimedTask;
import dev.poolcraft.queue.internal.TimerOwner;
import java.util.Collection;
import java.util.concurrent.Delayed;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A scheduler's queue: unbounded, and in order of deadline and then of arrival. It hands out only what is due.
 *
 * <p>{@link Stripes} holds the timers, and this class adds the consumers that wait. They do so as in kata 07: one leader
 * sleeps until the next deadline, and the others until they are signalled.
 *
 * <p>Once a timer is in, nothing that happens to it needs memory.
 */
public final class TimerQueue extends AbstractBlockingQueue<Runnable> {
    private static final long NEVER = Stripes.NEVER;
    private static final long NOBODY_TO_WAKE = Long.MIN_VALUE;

    private final Stripes stripes = new Stripes();

    private volatile @Nullable TimerOwner owner;

    /** Whether any element is queued inside a {@link StandIn}. */
    private volatile boolean hasStandIns;

    private final Condition lookAgain = stripes.takeLock.newCondition();

    /** A timer due before this time needs a consumer woken. Written under the take lock. */
    private volatile long wakeBefore = NOBODY_TO_WAKE;

    /** Whether a consumer waits only because the queue is not empty. Written under the take lock. */
    private volatile boolean waitsWhileNotEmpty;

    @GuardedBy("stripes.takeLock")
    private @Nullable Thread leader;

    @GuardedBy("stripes.takeLock")
    private int waiters;

    /** Whether a waiter has been signalled and has yet to look. One is enough: it passes the lead on in its turn. */
    @GuardedBy("stripes.takeLock")
    private boolean signalled;

    public TimerQueue() {}

    /** Says whose timers are linked in directly. Any other element costs an object, and a search to remove it. */
    public void belongTo(TimerOwner scheduler) {
        owner = scheduler;
    }

    /** Says that only the calling thread knows of this new timer, until it is offered or {@linkplain #share shared}. */
    public static void markUnshared(TimedTask<?> timer) {
        timer.slot = Stripes.UNSHARED;
    }

    /** To be called before a timer that may never have been offered is shown to other code. */
    public static void share(TimedTask<?> timer) {
        if (TimerList.slotOf(timer) == Stripes.UNSHARED) {
            timer.slot = TimedTask.NO_SLOT;
        }
    }

    /** @throws ClassCastException if the element is not a {@link RunnableScheduledFuture}, as in the JDK */
    @Override
    public boolean offer(Runnable element) {
        TimedTask<?> timer = asTimer(requireNonNull(element, "element"));
        long time = stripes.timeOf(timer);
        stripes.add(timer);
        // We changed the stripe and now read the alarm; a consumer sets the alarm and then reads the stripes. One of
        // us is bound to see the other.
        if (time < wakeBefore) {
            wakeForTimerAt(time);
        }
        return true;
    }

    private TimedTask<?> asTimer(Runnable element) {
        // A timer has one pair of links, so one that is queued already needs a stand-in too.
        if (element instanceof TimedTask<?> timer && timer.owner() == owner && Stripes.claim(timer)) {
            return timer;
        }
        StandIn standIn = new StandIn((RunnableScheduledFuture<?>) element, requireNonNull(owner));
        hasStandIns = true;
        return standIn;
    }

    private void wakeForTimerAt(long time) {
        stripes.takeLock.lock();
        try {
            if (time < wakeBefore) {
                wakeNewLeader();
            }
        } finally {
            stripes.takeLock.unlock();
        }
    }

    /** The consumer that wakes looks at every stripe, so until it waits again no producer need wake another. */
    @GuardedBy("stripes.takeLock")
    private void wakeNewLeader() {
        leader = null;
        wakeBefore = NOBODY_TO_WAKE;
        if (!signalled) {
            signalled = true;
            lookAgain.signal();
        }
    }

    /** Never waits, as there is always room. */
    @Override
    public boolean offer(Runnable element, long timeout, TimeUnit unit) {
        return offer(element);
    }

    /** Never waits, as there is always room. */
    @Override
    public void put(Runnable element) {
        offer(element);
    }

    @Override
    public int remainingCapacity() {
        return Integer.MAX_VALUE;
    }

    @GuardedBy("stripes.takeLock")
    private @Nullable Runnable takeDue() {
        TimedTask<?> timer = stripes.firstDue();
        if (timer == null) {
            return null;
        }
        stripes.removeFromBatch(timer, Stripe.ANY_SEQUENCE);
        if (waiters > 0) {
            wakeIfEmptied();
        }
        return timer.queuedAs();
    }

    @Override
    public @Nullable Runnable poll() {
        stripes.takeLock.lock();
        try {
            return takeDue();
        } finally {
            stripes.takeLock.unlock();
        }
    }

    @Override
    public Runnable take() throws InterruptedException {
        return requireNonNull(await(Deadline.NEVER, false));
    }

    @Override
    public @Nullable Runnable poll(long timeout, TimeUnit unit) throws InterruptedException {
        return await(Deadline.after(timeout, unit), false);
    }

    /** Waits for a timer if one is queued and no other consumer is waiting. Returns null once the queue is empty. */
    public @Nullable Runnable takeIfNeeded() throws InterruptedException {
        return await(Deadline.NEVER, true);
    }

    private @Nullable Runnable await(Deadline deadline, boolean onlyIfNeeded) throws InterruptedException {
        Backoff.whileLocked(stripes.takeLock);
        stripes.takeLock.lockInterruptibly();
        try {
            if (onlyIfNeeded && waiters > 0) {
                return null;
            }
            Runnable due = takeDue();
            return due != null ? due : joinWaiters(deadline, onlyIfNeeded);
        } finally {
            stripes.takeLock.unlock();
        }
    }

    @GuardedBy("stripes.takeLock")
    private @Nullable Runnable joinWaiters(Deadline deadline, boolean onlyIfNeeded) throws InterruptedException {
        waiters++;
        try {
            if (onlyIfNeeded) {
                waitsWhileNotEmpty = true; // Before we look, so that whoever empties the queue after that sees it.
            }
            Runnable due = null;
            while (due == null && !deadline.hasPassed() && !(onlyIfNeeded && isEmpty())) {
                try {
                    leadOrFollow(deadline);
                } finally {
                    signalled = false;
                }
                due = takeDue();
            }
            return due;
        } finally {
            waiters--;
            if (onlyIfNeeded) {
                waitsWhileNotEmpty = false;
            }
            passOnTheLead();
        }
    }

    @GuardedBy("stripes.takeLock")
    @SuppressWarnings("WaitNotInLoop") // The loop is in joinWaiters.
    private void leadOrFollow(Deadline deadline) throws InterruptedException {
        if (leader != null) {
            deadline.await(lookAgain);
            return;
        }
        Thread self = Thread.currentThread();
        leader = self;
        try {
            wakeBefore = NEVER; // Before we read the stripes: a timer that we miss there will then wake us.
            long next = stripes.nextTime();
            wakeBefore = next;
            if (next == NEVER) {
                deadline.await(lookAgain);
            } else {
                lookAgain.awaitNanos(Math.min(next - stripes.now(), deadline.nanosLeft()));
            }
        } finally {
            if (self.equals(leader)) { // We may have been deposed, and another elected, while we slept.
                leader = null;
            }
        }
    }

    /** Called by a consumer that is leaving. Its task may block, so any that remain must see to the next timer. */
    @GuardedBy("stripes.takeLock")
    private void passOnTheLead() {
        if (leader != null) {
            return;
        }
        if (waiters == 0) {
            if (wakeBefore != NOBODY_TO_WAKE) {
                wakeBefore = NOBODY_TO_WAKE;
            }
            return;
        }
        wakeBefore = NEVER;
        if (!isEmpty()) {
            wakeNewLeader();
        }
    }

    private void wakeIfEmptied() {
        if (waitsWhileNotEmpty && isEmpty()) {
            stripes.takeLock.lock();
            try {
                lookAgain.signalAll();
            } finally {
                stripes.takeLock.unlock();
            }
        }
    }

    /** Takes constant time for a timer of ours, and otherwise searches. */
    @Override
    public boolean contains(@Nullable Object candidate) {
        if (candidate instanceof TimedTask<?> timer && timer.owner() == owner && !hasStandIns) {
            return stripes.holds(timer);
        }
        return super.contains(candidate);
    }

    /** Takes constant time for a timer of ours, and otherwise searches. */
    @Override
    public boolean remove(@Nullable Object candidate) {
        if (candidate instanceof TimedTask<?> timer && timer.owner() == owner) {
            return removeTimer(timer, Stripe.ANY_SEQUENCE) || (hasStandIns && super.remove(timer.queuedAs()));
        }
        return super.remove(candidate);
    }

    private boolean removeTimer(TimedTask<?> timer, long sequence) {
        boolean removed = stripes.remove(timer, sequence);
        if (removed) {
            wakeIfEmptied();
        }
        return removed;
    }

    @Override
    public int size() {
        return stripes.size();
    }

    /** Returns the first timer if it is due, and otherwise null. */
    public @Nullable Runnable peekDue() {
        stripes.takeLock.lock();
        try {
            TimedTask<?> first = stripes.firstDue();
            return first == null ? null : first.queuedAs();
        } finally {
            stripes.takeLock.unlock();
        }
    }

    @Override
    public @Nullable Runnable peek() {
        stripes.takeLock.lock();
        try {
            TimedTask<?> first = stripes.first();
            return first == null ? null : first.queuedAs();
        } finally {
            stripes.takeLock.unlock();
        }
    }

    @Override
    protected int moveTo(Collection<? super Runnable> sink, int limit) {
        stripes.takeLock.lock();
        try {
            int most = Math.min(limit, size());
            int moved = 0;
            for (; moved < most; moved++) {
                TimedTask<?> first = stripes.firstDue();
                if (first == null) {
                    break;
                }
                sink.add(first.queuedAs()); // First, so that a sink which throws loses nothing.
                removeTimer(first, Stripe.ANY_SEQUENCE);
            }
            return moved;
        } finally {
            stripes.takeLock.unlock();
        }
    }

    /** Takes out each task that is selected, and hands it to {@code then} unless a consumer got to it first. */
    public void removeEach(Predicate<RunnableScheduledFuture<?>> selected, Consumer<RunnableScheduledFuture<?>> then) {
        Predicate<Runnable> wanted = task -> selected.test((RunnableScheduledFuture<?>) task);
        for (Position<Runnable> at = find(wanted); at != null; at = at.next(wanted)) {
            if (at.remove()) {
                then.accept((RunnableScheduledFuture<?>) at.element());
            }
        }
    }

    @Override
    protected @Nullable Position<Runnable> find(Predicate<? super Runnable> wanted) {
        return new TimerWalk(stripes, this::removeTimer).next(wanted);
    }

    /** Takes the place of a future that has no links of its own. It is never run: the queue hands out that future. */
    private static final class StandIn extends TimedTask<@Nullable Object> {
        @SuppressWarnings("unchecked") // Nobody asks a stand-in for a result.
        StandIn(RunnableScheduledFuture<?> element, TimerOwner owner) {
            super(element, deadlineOf(element), owner);
            queueAs((RunnableScheduledFuture<@Nullable Object>) element);
        }

        private static long deadlineOf(Delayed element) {
            // The delay first and the clock second, so that the time between the two can only make it late.
            long delay = Math.max(-LONGEST_DELAY_NANOS, Math.min(element.getDelay(NANOSECONDS), LONGEST_DELAY_NANOS));
            return System.nanoTime() + delay;
        }
    }
}
