package dev.poolcraft.testkit;

import java.util.function.Consumer;

/**
 * Stands where a learner's code will go: {@code throw Gap.open("04.5");}. Replace that line with your answer.
 *
 * <p>Futures and workers swallow whatever is thrown at them, so a gap also tells the running test that it was reached.
 * This class needs nothing but the JDK.
 */
public final class Gap extends Error {
    private static final long serialVersionUID = 1L;

    private static volatile Consumer<Gap> listener = gap -> {};

    private final String step;
    private final StackTraceElement place;

    private Gap(String step, StackTraceElement place) {
        super("Step " + step + " is not written yet: " + place.getFileName() + ":" + place.getLineNumber());
        this.step = step;
        this.place = place;
    }

    /** Fails the running test, whichever thread calls it, and returns the error for the caller to throw. */
    public static Gap open(String step) {
        StackTraceElement caller = StackWalker.getInstance()
                .walk(frames -> frames.skip(1).findFirst())
                .orElseThrow()
                .toStackTraceElement();
        Gap gap = new Gap(step, caller);
        listener.accept(gap);
        return gap;
    }

    /** Replaces the listener, which is called on the thread that reaches a gap, and returns the former one. */
    static Consumer<Gap> reportTo(Consumer<Gap> newListener) {
        Consumer<Gap> former = listener;
        listener = newListener;
        return former;
    }

    /** The step that fills this gap, such as {@code 04.5}. */
    public String step() {
        return step;
    }

    /** The method, file and line of the gap. */
    public StackTraceElement place() {
        return place;
    }
}
