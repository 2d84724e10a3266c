package dev.poolcraft.kata.lab;

import java.util.List;

/**
 * What one run recorded. Times are in milliseconds from its start.
 *
 * @param lanes the workers, in the order in which they were made
 * @param runs in the order in which they started
 * @param samples one for each change, of those seen about once a millisecond
 * @param returned the tasks that {@code shutdownNow} handed back
 * @param openFutures the tasks whose futures were neither completed nor cancelled at the end
 * @param problems what the pool should not have done
 */
public record Timeline(
        double end,
        List<Lane> lanes,
        List<Run> runs,
        List<TaskEvent> submissions,
        List<TaskEvent> refusals,
        List<Sample> samples,
        List<Event> events,
        List<Integer> returned,
        List<Integer> openFutures,
        long requeues,
        double workerCpu,
        List<String> problems) {

    /** The thread that submits, which gets a lane only if it runs tasks itself. */
    static final String SUBMITTER = "submitter";

    enum Outcome {
        DONE,
        FAILED,
        INTERRUPTED,
        /** Not one task's run, but a stretch in which the thread kept putting tasks back on the queue. */
        SPINNING
    }

    record Lane(String thread, double start, double end) {}

    record Run(String thread, int task, double start, double end, Outcome outcome) {}

    record TaskEvent(int task, double time) {}

    record Sample(double time, int queued, int workers, String state) {}

    record Event(double time, String label) {}

    List<Run> taskRuns() {
        return runs.stream().filter(run -> run.outcome() != Outcome.SPINNING).toList();
    }

    int mostQueued() {
        return samples.stream().mapToInt(Sample::queued).max().orElse(0);
    }

    int mostWorkers() {
        return samples.stream().mapToInt(Sample::workers).max().orElse(0);
    }
}
