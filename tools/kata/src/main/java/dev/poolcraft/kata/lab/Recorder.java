package dev.poolcraft.kata.lab;

import dev.poolcraft.kata.lab.Timeline.Event;
import dev.poolcraft.kata.lab.Timeline.Lane;
import dev.poolcraft.kata.lab.Timeline.Outcome;
import dev.poolcraft.kata.lab.Timeline.Run;
import dev.poolcraft.kata.lab.Timeline.Sample;
import dev.poolcraft.kata.lab.Timeline.TaskEvent;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Writes down what the threads of a run do. It never calls the pool, so its lock cannot be part of a deadlock. */
final class Recorder {
    private static final double NANOS_PER_MILLI = 1e6;
    private static final double NOT_YET = -1;

    /** Re-queueings that are closer together than this are drawn as one bar. */
    private static final double SPIN_GAP = 10;

    private final ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    private final Map<String, Lane> lanes = new LinkedHashMap<>();
    private final List<Run> runs = new ArrayList<>();
    private final Map<String, Integer> latestRun = new HashMap<>();
    private final List<TaskEvent> submissions = new ArrayList<>();
    private final List<TaskEvent> refusals = new ArrayList<>();
    private final List<Sample> samples = new ArrayList<>();
    private final List<Event> events = new ArrayList<>();
    private final Set<String> problems = new LinkedHashSet<>();
    private volatile long origin = System.nanoTime();
    private int running;
    private double lastActivity;
    private long requeues;
    private long workerCpuNanos;

    void startClock() {
        origin = System.nanoTime();
    }

    double now() {
        return (System.nanoTime() - origin) / NANOS_PER_MILLI;
    }

    synchronized String newWorker() {
        String name = "worker " + (lanes.size() + 1);
        lanes.put(name, new Lane(name, now(), NOT_YET));
        return name;
    }

    /** Called on the worker's own thread. */
    synchronized void workerEnded() {
        lanes.computeIfPresent(thread(), (name, lane) -> new Lane(name, lane.start(), now()));
        workerCpuNanos += threads.getCurrentThreadCpuTime();
    }

    synchronized void submitted(int task) {
        lastActivity = now();
        submissions.add(new TaskEvent(task, lastActivity));
    }

    synchronized void refused(int task) {
        if (refusals.isEmpty() || refusals.get(refusals.size() - 1).task() != task) { // A policy may try again.
            refusals.add(new TaskEvent(task, now()));
        }
    }

    /** Returns the time. */
    synchronized double taskStarted() {
        running++;
        return now();
    }

    synchronized void taskEnded(int task, double start, Outcome outcome) {
        running--;
        lastActivity = now();
        add(new Run(thread(), task, start, lastActivity, outcome));
    }

    synchronized void requeued() {
        requeues++;
        lastActivity = now();
        Integer latest = latestRun.get(thread());
        if (latest != null
                && runs.get(latest).outcome() == Outcome.SPINNING
                && lastActivity - runs.get(latest).end() < SPIN_GAP) {
            runs.set(latest, new Run(thread(), 0, runs.get(latest).start(), lastActivity, Outcome.SPINNING));
        } else {
            add(new Run(thread(), 0, lastActivity, lastActivity, Outcome.SPINNING));
        }
    }

    private void add(Run run) {
        latestRun.put(run.thread(), runs.size());
        runs.add(run);
    }

    synchronized void sample(int queued, int workers, String state) {
        Sample last = samples.isEmpty() ? null : samples.get(samples.size() - 1);
        if (last == null
                || last.queued() != queued
                || last.workers() != workers
                || !last.state().equals(state)) {
            samples.add(new Sample(now(), queued, workers, state));
        }
    }

    synchronized void event(String label) {
        lastActivity = now();
        events.add(new Event(lastActivity, label));
    }

    synchronized void problem(String description) {
        problems.add(description);
    }

    synchronized boolean hasProblem() {
        return !problems.isEmpty();
    }

    /** How long nothing has run, arrived or been done to the pool. */
    synchronized double idleTime() {
        return running > 0 ? 0 : now() - lastActivity;
    }

    synchronized Timeline timeline(List<Integer> returned, List<Integer> openFutures) {
        double end = now();
        return new Timeline(
                end,
                lanes.values().stream()
                        .map(lane -> lane.end() < 0 ? new Lane(lane.thread(), lane.start(), end) : lane)
                        .toList(),
                runs.stream().sorted(Comparator.comparingDouble(Run::start)).toList(),
                List.copyOf(submissions),
                List.copyOf(refusals),
                List.copyOf(samples),
                List.copyOf(events),
                returned,
                openFutures,
                requeues,
                workerCpuNanos / NANOS_PER_MILLI,
                List.copyOf(problems));
    }

    private static String thread() {
        return Thread.currentThread().getName();
    }
}
