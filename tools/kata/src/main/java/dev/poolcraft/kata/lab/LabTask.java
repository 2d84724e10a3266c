package dev.poolcraft.kata.lab;

import dev.poolcraft.kata.lab.Timeline.Outcome;
import java.util.Queue;
import java.util.concurrent.Delayed;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;

/**
 * A task that sleeps for its time, and its own future. Unlike a submitted task it lets its failure reach the worker,
 * as one given to {@code execute} does.
 */
final class LabTask extends FutureTask<Boolean> implements Delayed {
    /** What a task that is meant to fail throws. */
    static final class PlannedFailure extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    private final int number;
    private final double due;
    private final Recorder recorder;
    private final Queue<Runnable> queue;

    LabTask(int number, Workload workload, Recorder recorder, Queue<Runnable> queue) {
        super(() -> sleep(number, workload, recorder), true);
        this.number = number;
        this.due = workload.arrivals().get(number - 1) + workload.delay();
        this.recorder = recorder;
        this.queue = queue;
    }

    private static void sleep(int number, Workload workload, Recorder recorder) {
        double start = recorder.taskStarted();
        try {
            Thread.sleep(workload.taskTime());
        } catch (InterruptedException e) {
            recorder.taskEnded(number, start, Outcome.INTERRUPTED);
            return;
        }
        boolean fails = workload.failEvery() > 0 && number % workload.failEvery() == 0;
        recorder.taskEnded(number, start, fails ? Outcome.FAILED : Outcome.DONE);
        if (fails) {
            throw new PlannedFailure();
        }
    }

    @Override
    public void run() {
        while (recorder.now() < due && !isCancelled() && !Thread.currentThread().isInterrupted()) {
            recorder.requeued();
            if (queue.offer(this)) {
                return;
            }
        }
        super.run();
    }

    @Override
    protected void setException(Throwable failure) {
        super.setException(failure);
        throw (PlannedFailure) failure;
    }

    int number() {
        return number;
    }

    @Override
    public long getDelay(TimeUnit unit) {
        return unit.convert((long) Math.ceil((due - recorder.now()) * 1e6), TimeUnit.NANOSECONDS);
    }

    /** Tasks are numbered in the order in which they are due. */
    @Override
    public int compareTo(Delayed other) {
        return Integer.compare(number, ((LabTask) other).number);
    }
}
