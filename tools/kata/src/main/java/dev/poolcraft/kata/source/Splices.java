package dev.poolcraft.kata.source;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Replacements in a text, all placed by their offsets in the original. They must not overlap. */
final class Splices {
    private record Splice(Span span, String replacement) {}

    private final String text;
    private final List<Splice> splices = new ArrayList<>();

    Splices(String text) {
        this.text = text;
    }

    Splices replace(Span span, String replacement) {
        splices.add(new Splice(span, replacement));
        return this;
    }

    String result() {
        return resultWithin(new Span(0, text.length()));
    }

    /** What becomes of one part of the text. */
    String resultWithin(Span part) {
        splices.sort(Comparator.comparingInt(splice -> splice.span().start()));
        StringBuilder result = new StringBuilder();
        int copied = part.start();
        for (Splice splice : splices) {
            if (part.contains(splice.span())) {
                result.append(text, copied, splice.span().start()).append(splice.replacement());
                copied = splice.span().end();
            }
        }
        return result.append(text, copied, part.end()).toString();
    }
}
