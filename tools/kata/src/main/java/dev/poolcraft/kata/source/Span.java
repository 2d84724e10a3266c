package dev.poolcraft.kata.source;

/** The characters of a text from {@code start} up to, but not including, {@code end}. */
record Span(int start, int end) {

    static Span at(int offset) {
        return new Span(offset, offset);
    }

    String of(String text) {
        return text.substring(start, end);
    }

    boolean contains(Span other) {
        return start <= other.start && other.end <= end;
    }
}
