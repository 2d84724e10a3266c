package dev.poolcraft.race.report;

import dev.poolcraft.race.trace.Frame;
import dev.poolcraft.race.trace.Place;
import dev.poolcraft.race.trace.RaceTrace;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Lays out some of a trace's rows: the thread, the method and line, its source, and what it did. */
final class Table {

    private static final int WIDEST_THREAD = 14;
    private static final int WIDEST_METHOD = 20;

    /** What a line did starts here, unless its source is longer. */
    private static final int COMMENT_COLUMN = 62;

    private static final String LEFT_OUT = "...";
    private static final String COMMENT = "  // ";

    private final RaceTrace trace;
    private final Comments comments;
    private final List<Row> all;
    private final List<Row> shown;
    private final Set<Row> expanded;
    private final int threadWidth;
    private final int placeWidth;

    /** Below each row that is {@code expanded} stands the line of a helper in which its step was taken. */
    Table(RaceTrace trace, List<Row> all, Set<Row> kept, Set<Row> expanded) {
        this.expanded = expanded;
        this.trace = trace;
        this.comments = new Comments(trace);
        this.all = all;
        this.shown = all.stream().filter(kept::contains).toList();
        this.threadWidth =
                shown.stream().mapToInt(row -> threadOf(row).length()).reduce(LEFT_OUT.length(), Math::max);
        this.placeWidth =
                shown.stream().mapToInt(row -> placeOf(row.line).length()).reduce(0, Math::max);
    }

    List<String> lines() {
        List<String> lines = new ArrayList<>();
        lines.add(heading());
        Row before = null;
        for (Row row : shown) {
            boolean sameTurn = before != null && before.thread == row.thread && !row.resumes;
            boolean afterGap = before != null
                    && all.subList(all.indexOf(before) + 1, all.indexOf(row)).stream()
                            .anyMatch(between -> !between.isClosingBrace());
            add(row, sameTurn ? (afterGap ? LEFT_OUT : "") : threadOf(row), lines);
            before = row;
        }
        return lines;
    }

    /** Names as many of the rows' files as fit. */
    private String heading() {
        String files = shown.stream()
                .filter(row -> !trace.isInTestLibrary(row.line))
                .map(row -> row.line.fileName())
                .distinct()
                .collect(Collectors.joining(", ", "--- ", " "));
        if (files.length() > RaceReport.WIDTH) {
            files = files.substring(0, files.lastIndexOf(' ', RaceReport.WIDTH - LEFT_OUT.length() - 2) + 1) + LEFT_OUT
                    + " ";
        }
        return files + "-".repeat(RaceReport.WIDTH - files.length());
    }

    private void add(Row row, String thread, List<String> lines) {
        String start = pad(thread, threadWidth) + " " + pad(placeOf(row.line), placeWidth) + " ";
        String indent = " ".repeat(start.length()) + "    ";
        if (trace.isInTestLibrary(row.line)) {
            // With no line to quote, what the row did stands in its place.
            lines.add(cut(start + comments.of(row, RaceReport.WIDTH - start.length()), RaceReport.WIDTH, LEFT_OUT));
        } else {
            addSourceAndComment(row, start, indent, lines);
        }
        if (expanded.contains(row)) {
            helperLine(row).ifPresent(line -> lines.add(cut(indent + "in " + quote(line), RaceReport.WIDTH, LEFT_OUT)));
        }
        if (row.preempted) {
            lines.add(cut(" ".repeat(threadWidth) + " >>> " + preemption(row), RaceReport.WIDTH, LEFT_OUT));
        }
    }

    private void addSourceAndComment(Row row, String start, String indent, List<String> lines) {
        String code = start + sourceOf(row.line);
        // The end of a long condition may be just where the reader's mistake is.
        int wrapAt = code.lastIndexOf(' ', RaceReport.WIDTH);
        if (code.length() > RaceReport.WIDTH && row.place.inFocus() && wrapAt > indent.length()) {
            lines.add(code.substring(0, wrapAt));
            code = indent + code.substring(wrapAt);
        }
        code = cut(code, RaceReport.WIDTH, LEFT_OUT);
        String comment = comments.of(row, roomAfter(code));
        if (comment.length() > roomAfter(code) && row.blocked == null && row.weight() <= Weight.UNSHARED) {
            comment = "";
        } else if (!comment.isEmpty() && comment.length() > roomAfter(code)) {
            lines.add(code);
            code = indent;
            comment = cut(comments.of(row, roomAfter(code)), roomAfter(code), LEFT_OUT);
        }
        int column = Math.min(COMMENT_COLUMN, RaceReport.WIDTH - COMMENT.length() - comment.length());
        lines.add(comment.isEmpty() ? code : pad(code, column) + COMMENT + comment);
    }

    /** Only for a helper in the same file: those of other classes have telling names. */
    private Optional<Frame> helperLine(Row row) {
        if (row.blocked != null) {
            return helperLine(row.events.isEmpty() ? row.place : trace.placeOf(row.events.get(row.events.size() - 1)));
        }
        return row.events.stream()
                .filter(event -> Weight.of(event) >= Weight.SHARED_READ)
                .max(Comparator.comparingInt(Weight::of))
                .map(trace::placeOf)
                .flatMap(Table::helperLine);
    }

    private static Optional<Frame> helperLine(Place place) {
        Frame own = place.ownLine().orElseThrow();
        return place.own() == 0 || own.role() != Frame.Role.UNDER_TEST
                ? Optional.empty()
                : Optional.of(place.stack().get(place.own() - 1))
                        .filter(helper -> helper.file().equals(own.file()) && helper.hasSource());
    }

    private static int roomAfter(String code) {
        return RaceReport.WIDTH - code.length() - COMMENT.length();
    }

    private String preemption(Row row) {
        if (row.spins()) {
            return "spins, and lets the others run";
        }
        int after = shown.indexOf(row) + 1;
        if (after < shown.size() && shown.get(after).thread == row.thread) {
            return "PREEMPTED, and the other threads' rows are left out";
        }
        Place next = row.next;
        if (next == null) {
            return "PREEMPTED";
        }
        if (!next.fromOwnLine().equals(row.place.fromOwnLine())) {
            return "PREEMPTED before " + quote(next.ownLine().orElseThrow());
        }
        return "PREEMPTED in the middle of this line"
                + helperLine(next).map(helper -> ", before " + quote(helper)).orElse("");
    }

    private String quote(Frame frame) {
        return trace.isInTestLibrary(frame)
                ? "the test's next step"
                : placeOf(frame) + "  " + sourceOf(frame).strip();
    }

    /** Keeps one space for each level of nesting, which shows what is inside an if or a try. */
    private String sourceOf(Frame frame) {
        String text = trace.text(frame).replaceFirst("(?<=[;{}]) +//[^\"]*$", "");
        int levels = (text.length() - text.stripLeading().length()) / 4;
        return text.isEmpty() ? "(" + frame + ")" : " ".repeat(Math.min(levels, 6)) + text.strip();
    }

    private String threadOf(Row row) {
        return row.thread == Row.SET_UP ? "(set-up)" : cut(trace.threads().get(row.thread), WIDEST_THREAD, "~");
    }

    private String placeOf(Frame frame) {
        if (trace.isInTestLibrary(frame)) {
            return "(test)";
        }
        return (frame.role() == Frame.Role.TEST ? "(test)" : cut(frame.method(), WIDEST_METHOD, "~")) + ":"
                + frame.line();
    }

    private static String pad(String text, int width) {
        return text + " ".repeat(Math.max(0, width - text.length()));
    }

    private static String cut(String text, int width, String mark) {
        return text.length() <= width ? text : text.substring(0, width - mark.length()) + mark;
    }
}
