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
        splices.sort(Comparator.comparingInt(splice -> splice.span().start()));
        StringBuilder result = new StringBuilder();
        int copied = 0;
        for (Splice splice : splices) {
            result.append(text, copied, splice.span().start()).append(splice.replacement());
            copied = splice.span().end();
        }
        return result.append(text, copied, text.length()).toString();
    }
}
