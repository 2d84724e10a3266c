package dev.poolcraft.kata.lab;

import dev.poolcraft.kata.lab.Timeline.Event;
import dev.poolcraft.kata.lab.Timeline.Lane;
import dev.poolcraft.kata.lab.Timeline.Outcome;
import dev.poolcraft.kata.lab.Timeline.Run;
import dev.poolcraft.kata.lab.Timeline.Sample;
import dev.poolcraft.kata.lab.Timeline.TaskEvent;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Draws a timeline as SVG, one row under another on a shared time axis. The page's style sheet gives the colours. */
final class Chart {
    private static final int WIDTH = 1100;
    private static final int LEFT = 110;
    private static final int RIGHT = WIDTH - 14;
    private static final int ROW = 26;
    private static final int BAR = 20;
    private static final int GRAPH = 56;
    private static final int EVENT_LABEL = 15;
    private static final int CHARACTER_WIDTH = 7;
    private static final int MOST_TICKS = 10;

    /** Room after the end, in which the last run state can be read. */
    private static final double MARGIN = 1.11;

    /** @param tips what a pointer is told about each shape, in the order of time */
    record Drawing(String svg, List<String> tips) {}

    private record Tip(double time, String text) {}

    private final Timeline timeline;
    private final double duration;
    private final StringBuilder rows = new StringBuilder();
    private final List<Tip> tips = new ArrayList<>();
    private int y;

    private Chart(Timeline timeline) {
        this.timeline = timeline;
        this.duration = Math.max(1, timeline.end()) * MARGIN;
    }

    static Drawing of(Timeline timeline) {
        return new Chart(timeline).draw();
    }

    private Drawing draw() {
        int top = timeline.events().size() * EVENT_LABEL + 4;
        y = top;
        states();
        taskEvents("submitted", timeline.submissions());
        taskEvents("refused", timeline.refusals());
        lanes();
        graph("queue depth", "depth", Sample::queued, timeline.mostQueued());
        graph("pool size", "size", Sample::workers, timeline.mostWorkers());
        String start = svg("<svg viewBox='0 0 %d %d' role='img' aria-label='The pool over time'>", WIDTH, y + ROW);
        return new Drawing(
                start + axis(top) + rows + events() + "</svg>",
                tips.stream()
                        .sorted(Comparator.comparingDouble(Tip::time))
                        .map(Tip::text)
                        .toList());
    }

    private void states() {
        label("run state", BAR);
        List<Sample> samples = timeline.samples();
        List<Sample> changes = IntStream.range(0, samples.size())
                .filter(i -> i == 0
                        || !samples.get(i).state().equals(samples.get(i - 1).state()))
                .mapToObj(samples::get)
                .toList();
        for (int i = 0; i < changes.size(); i++) {
            Sample change = changes.get(i);
            double end = i + 1 < changes.size() ? changes.get(i + 1).time() : duration;
            bar(
                    change.state().toLowerCase(Locale.ROOT),
                    change.time(),
                    end,
                    change.state(),
                    change.state() + " from " + millis(change.time()));
        }
        y += ROW;
    }

    private void taskEvents(String what, List<TaskEvent> events) {
        label(what, BAR);
        for (TaskEvent event : events) {
            String tip = tip(event.time(), "Task " + event.task() + " " + what + " at " + millis(event.time()));
            rows.append(svg(
                    "<rect class='%s' x='%.1f' y='%d' width='3' height='%d'>%s</rect>",
                    what, x(event.time()), y + 3, BAR - 6, tip));
        }
        y += ROW;
    }

    private void lanes() {
        Map<String, List<Run>> runs = timeline.runs().stream().collect(Collectors.groupingBy(Run::thread));
        if (runs.containsKey(Timeline.SUBMITTER)) {
            lane(Timeline.SUBMITTER, runs.get(Timeline.SUBMITTER));
        }
        for (Lane lane : timeline.lanes()) {
            bar(
                    "idle",
                    lane.start(),
                    lane.end(),
                    "",
                    lane.thread() + " lived from " + millis(lane.start()) + " to " + millis(lane.end()));
            lane(lane.thread(), runs.getOrDefault(lane.thread(), List.of()));
        }
    }

    private void lane(String thread, List<Run> runs) {
        label(thread, BAR);
        for (Run run : runs) {
            String outcome = run.outcome().name().toLowerCase(Locale.ROOT);
            String times = " on " + thread + " from " + millis(run.start()) + " to " + millis(run.end());
            if (run.outcome() == Outcome.SPINNING) {
                bar(outcome, run.start(), run.end(), "re-queueing", "Re-queueing" + times);
            } else {
                bar(
                        outcome,
                        run.start(),
                        run.end(),
                        String.valueOf(run.task()),
                        "Task " + run.task() + times + ": " + outcome);
            }
        }
        y += ROW;
    }

    private void bar(String style, double start, double end, String text, String tip) {
        double width = Math.max(1.5, x(end) - x(start) - 1.5);
        rows.append(svg(
                "<rect class='%s' x='%.1f' y='%d' width='%.1f' height='%d' rx='3'>%s</rect>",
                style, x(start), y, width, BAR, tip(start, tip)));
        if (!text.isEmpty() && width > text.length() * CHARACTER_WIDTH + 2) {
            rows.append(svg("<text class='inside' x='%.1f' y='%d'>%s</text>", x(start) + width / 2, y + BAR / 2, text));
        }
    }

    private String tip(double time, String text) {
        tips.add(new Tip(time, text));
        return "<title>" + text + "</title>";
    }

    private void graph(String name, String style, ToIntFunction<Sample> value, int most) {
        y += 10;
        label(name, GRAPH);
        int floor = y + GRAPH;
        int scale = Math.max(1, most);
        StringBuilder path = new StringBuilder(svg("M%d %d", LEFT, floor));
        for (Sample sample : timeline.samples()) {
            path.append(svg("H%.1fV%.1f", x(sample.time()), floor - (double) GRAPH * value.applyAsInt(sample) / scale)
                    .strip());
        }
        rows.append(svg("<path class='%s' d='%sH%.1fV%dZ'/>", style, path, x(timeline.end()), floor));
        rows.append(svg("<text class='scale' x='%d' y='%d'>%d</text>", LEFT - 5, y + 2, scale));
        rows.append(svg("<text class='scale' x='%d' y='%d'>0</text>", LEFT - 5, floor - 2));
        y = floor + 6;
    }

    private void label(String text, int height) {
        rows.append(svg("<text class='lane' x='%d' y='%d'>%s</text>", LEFT - 20, y + height / 2, text));
    }

    private String axis(int top) {
        int step = IntStream.iterate(1, power -> power * 10)
                .flatMap(power -> IntStream.of(power, 2 * power, 5 * power))
                .filter(candidate -> duration / candidate <= MOST_TICKS)
                .findFirst()
                .orElseThrow();
        StringBuilder axis = new StringBuilder();
        for (int time = 0; time <= timeline.end(); time += step) {
            axis.append(svg("<path class='grid' d='M%.1f %dV%d'/>", x(time), top, y));
            axis.append(svg("<text class='tick' x='%.1f' y='%d'>%s</text>", x(time), y + ROW / 2, millis(time)));
        }
        return axis.toString();
    }

    /** Each label has a line of its own, so that none covers another. */
    private String events() {
        StringBuilder events = new StringBuilder();
        int labelY = 0;
        for (Event event : timeline.events()) {
            events.append(svg("<path class='event' d='M%.1f %dV%d'/>", x(event.time()), labelY, y));
            events.append(svg(
                    "<text x='%.1f' y='%d'>%s</text>", x(event.time()) + 5, labelY + EVENT_LABEL / 2, event.label()));
            labelY += EVENT_LABEL;
        }
        return events.toString();
    }

    private double x(double time) {
        return LEFT + time / duration * (RIGHT - LEFT);
    }

    private static String millis(double time) {
        return Math.round(time) + " ms";
    }

    /** The root locale keeps the decimal point a point. */
    @SuppressWarnings("AnnotateFormatMethod")
    private static String svg(String format, Object... values) {
        return String.format(Locale.ROOT, format, values) + "\n";
    }
}
