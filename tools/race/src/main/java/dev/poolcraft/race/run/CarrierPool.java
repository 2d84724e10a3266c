package dev.poolcraft.race.run;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.locks.LockSupport;

/**
 * The carriers of one run after another. Runs that overlap use different pools: the operating system wakes a thread on
 * the processor that it last used, so a pool's threads stay together and hand over without disturbing the other runs.
 */
public final class CarrierPool implements Executor {
    // Guarded by this.
    private final List<CarrierThread> all = new ArrayList<>();
    private final Deque<CarrierThread> idle = new ArrayDeque<>();

    private volatile boolean closed;

    @Override
    public void execute(Runnable task) {
        CarrierThread carrier = assign(task);
        // Outside the lock, because the woken thread may take this one's processor at once.
        LockSupport.unpark(carrier);
    }

    private synchronized CarrierThread assign(Runnable task) {
        if (closed) {
            throw new RejectedExecutionException("The search is over");
        }
        CarrierThread carrier = idle.poll();
        if (carrier == null) {
            carrier = new CarrierThread(this);
            all.add(carrier);
            carrier.start();
        }
        carrier.task = task;
        return carrier;
    }

    synchronized void release(CarrierThread carrier) {
        if (carrier.reusable) {
            idle.push(carrier);
        } else {
            all.remove(carrier);
        }
    }

    boolean isClosed() {
        return closed;
    }

    /** Interrupts every carrier. Each ends as soon as it has no task. */
    public synchronized void close() {
        closed = true;
        all.forEach(CarrierThread::interrupt);
    }
}
