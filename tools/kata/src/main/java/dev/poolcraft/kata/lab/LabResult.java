package dev.poolcraft.kata.lab;

import dev.poolcraft.kata.html.StaticPage;
import dev.poolcraft.kata.lab.Timeline.Outcome;
import dev.poolcraft.kata.lab.Timeline.Run;
import dev.poolcraft.kata.lab.Timeline.TaskEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** What came of a run in the lab, for the terminal and for the pages. */
public record LabResult(LabRequest request, Timeline timeline) {

    private static final int MOST_TASKS_NAMED = 16;

    /** One page that needs no script and no other file. */
    public String page() {
        return new StaticPage(request.scenario().title()).render("lab/page", this);
    }

    Chart.Drawing chart() {
        return Chart.of(timeline);
    }

    /** The timeline in a few lines of text. */
    public List<String> summary() {
        List<Run> runs = timeline.taskRuns();
        List<String> lines = new ArrayList<>();
        lines.add("Tasks: %d submitted, %d ran to their end, %d threw, %d interrupted, %d never started"
                .formatted(
                        timeline.submissions().size(),
                        count(runs, Outcome.DONE),
                        count(runs, Outcome.FAILED),
                        count(runs, Outcome.INTERRUPTED),
                        timeline.submissions().size() - runs.size()));
        lines.add("Threads: %d started, at most %d at once; the queue held at most %d"
                .formatted(timeline.lanes().size(), timeline.mostWorkers(), timeline.mostQueued()));
        name(lines, "Order of starts", runs.stream().map(Run::task).toList());
        name(
                lines,
                "Handed to the rejection policy",
                timeline.refusals().stream().map(TaskEvent::task).toList());
        name(
                lines,
                "Run by the submitter",
                runs.stream()
                        .filter(run -> run.thread().equals(Timeline.SUBMITTER))
                        .map(Run::task)
                        .toList());
        name(lines, "Returned by shutdownNow", timeline.returned());
        name(lines, "Futures still open at the end", timeline.openFutures());
        if (timeline.requeues() > 0) {
            lines.add(String.format(
                    Locale.ROOT, "Put back on the queue before they were due: %,d times", timeline.requeues()));
        }
        lines.add("Time: %d ms, in which the workers used %d ms of processor time"
                .formatted(Math.round(timeline.end()), Math.round(timeline.workerCpu())));
        lines.addAll(timeline.problems());
        return lines;
    }

    private static long count(List<Run> runs, Outcome outcome) {
        return runs.stream().filter(run -> run.outcome() == outcome).count();
    }

    private static void name(List<String> lines, String what, List<Integer> tasks) {
        if (!tasks.isEmpty()) {
            String more = tasks.size() > MOST_TASKS_NAMED ? " and " + (tasks.size() - MOST_TASKS_NAMED) + " more" : "";
            lines.add(what + ": "
                    + tasks.stream()
                            .limit(MOST_TASKS_NAMED)
                            .map(String::valueOf)
                            .collect(Collectors.joining(", ")) + more);
        }
    }
}
