package dev.poolcraft;

import com.google.common.util.concurrent.ForwardingFuture.SimpleForwardingFuture;
import java.util.concurrent.Delayed;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** What {@code decorateTask} typically returns: it passes everything on, and counts its runs. */
class Decoration<V> extends SimpleForwardingFuture<V> implements RunnableScheduledFuture<V> {
    final AtomicInteger runs = new AtomicInteger();
    private final RunnableScheduledFuture<V> task;

    Decoration(RunnableScheduledFuture<V> task) {
        super(task);
        this.task = task;
    }

    @Override
    public void run() {
        runs.incrementAndGet();
        task.run();
    }

    @Override
    public boolean isPeriodic() {
        return task.isPeriodic();
    }

    @Override
    public long getDelay(TimeUnit unit) {
        return task.getDelay(unit);
    }

    @Override
    public int compareTo(Delayed other) {
        return task.compareTo(other);
    }
}
