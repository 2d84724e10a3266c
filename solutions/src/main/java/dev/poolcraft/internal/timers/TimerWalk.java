package dev.poolcraft.internal.timers;

import dev.poolcraft.queue.AbstractBlockingQueue.Position;
import dev.poolcraft.queue.internal.TimedTask;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Goes through the stripes in turn. It holds the locks for one timer at a time, and never while it tests one. */
final class TimerWalk {

    /** Removes the timer if it is queued with that sequence number, and says whether it was. */
    interface Remover {
        boolean remove(TimedTask<?> timer, long sequence);
    }

    private final Stripes stripes;
    private final Remover remover;
    private final long lastArrival;
    private int index;
    private WheelWalk inStripe;

    TimerWalk(Stripes stripes, Remover remover) {
        this.stripes = stripes;
        this.remover = remover;
        this.lastArrival = stripes.lastArrival();
        this.inStripe = new WheelWalk(lastArrival);
    }

    /** Returns the next position whose element is wanted, or null. */
    @Nullable
    Position<Runnable> next(Predicate<? super Runnable> wanted) {
        while (index < Stripes.COUNT) {
            Stripe stripe = stripes.get(index);
            TimerPosition position = stripe == null ? null : step(stripe);
            if (position == null) {
                index++;
                inStripe = new WheelWalk(lastArrival);
            } else if (wanted.test(position.element())) {
                return position;
            }
        }
        return null;
    }

    private @Nullable TimerPosition step(Stripe stripe) {
        stripes.takeLock.lock();
        try {
            return stripe.search(wheel -> {
                TimedTask<?> timer = inStripe.next(wheel);
                return timer == null ? null : new TimerPosition(timer, timer.sequence);
            });
        } finally {
            stripes.takeLock.unlock();
        }
    }

    private final class TimerPosition implements Position<Runnable> {
        private final TimedTask<?> timer;
        private final long sequence;

        TimerPosition(TimedTask<?> timer, long sequence) {
            this.timer = timer;
            this.sequence = sequence;
        }

        @Override
        public Runnable element() {
            return timer.queuedAs();
        }

        @Override
        public @Nullable Position<Runnable> next(Predicate<? super Runnable> wanted) {
            return TimerWalk.this.next(wanted);
        }

        @Override
        public boolean remove() {
            return remover.remove(timer, sequence);
        }
    }
}
