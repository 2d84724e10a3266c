package dev.poolcraft.kata.grade;

import dev.poolcraft.kata.verdict.Failure;

/** How a mark is drawn: a colour, a symbol for those who cannot tell the colours apart, and its meaning. */
enum MarkStyle {
    PASSED("\u2713", "passes"),
    FAILED("\u00d7", "a test fails"),
    BROKEN("!", "does not compile, or was stopped"),
    OPEN("\u00b7", "not written"),
    ABSENT("\u2013", "not graded"),
    NOT_DUE("", "not due");

    final String symbol;
    final String meaning;

    MarkStyle(String symbol, String meaning) {
        this.symbol = symbol;
        this.meaning = meaning;
    }

    static MarkStyle of(Grade.Mark mark) {
        Failure failure = mark.failure();
        if (failure == null) {
            return PASSED;
        }
        return switch (failure.kind()) {
            case OPEN_GAP -> OPEN;
            case TEST_FAILED -> FAILED;
            case NOT_GRADED -> ABSENT;
            default -> BROKEN;
        };
    }
}
