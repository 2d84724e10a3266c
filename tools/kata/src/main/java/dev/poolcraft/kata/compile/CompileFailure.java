package dev.poolcraft.kata.compile;

import dev.poolcraft.kata.verdict.Failure;

/** Code did not compile. */
public final class CompileFailure extends Exception {
    private static final long serialVersionUID = 1L;

    private final transient Failure failure;

    CompileFailure(Failure failure) {
        super(failure.message());
        this.failure = failure;
    }

    public Failure failure() {
        return failure;
    }
}
