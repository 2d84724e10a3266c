package dev.poolcraft.kata.syntax;

/** The characters of a text from {@code start} up to, but not including, {@code end}. */
public record Span(int start, int end) {

    public static Span at(int offset) {
        return new Span(offset, offset);
    }

    public String of(String text) {
        return text.substring(start, end);
    }

    public boolean contains(Span other) {
        return start <= other.start && other.end <= end;
    }
}
