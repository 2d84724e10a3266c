package dev.poolcraft.kata.syntax;

import com.github.javaparser.Range;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Turns JavaParser's lines and columns into offsets. */
final class LineIndex {
    static final Pattern LINE_END = Pattern.compile("\r\n|\r|\n");

    private final int[] starts;

    LineIndex(String text) {
        starts = IntStream.concat(
                        IntStream.of(0), LINE_END.matcher(text).results().mapToInt(MatchResult::end))
                .toArray();
    }

    int startOf(int line) {
        return starts[line - 1];
    }

    Span span(Range range) {
        return new Span(startOf(range.begin.line) + range.begin.column - 1, startOf(range.end.line) + range.end.column);
    }
}
