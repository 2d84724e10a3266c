package dev.poolcraft.ctl;

import dev.poolcraft.testkit.Gap;

/**
 * The layout of the control word.
 *
 * <pre>
 *  31 30 29 | 28 .................... 0
 *  ordinal  |       worker count
 * </pre>
 */
@SuppressWarnings("EnumOrdinal") // A word never leaves this JVM, so the numbering is free to change.
final class CtlBits {
    /** Five states need three bits, which leaves these. */
    static final int COUNT_BITS = Integer.SIZE - 3;

    /** All the count's bits set, and so also the largest count. */
    static final int COUNT_MASK = (1 << COUNT_BITS) - 1;

    /** The states by ordinal; {@code values()} would copy the array on every call. */
    static final RunState[] STATES = RunState.values();

    private CtlBits() {}

    /** Returns the word for a state and a count between 0 and {@link #COUNT_MASK}. */
    static int pack(RunState state, int workerCount) {
        throw Gap.open("02.2");
    }

    /** Returns the state that the word holds. */
    static RunState stateOf(int word) {
        throw Gap.open("02.2");
    }

    /** Returns the worker count that the word holds. */
    static int countOf(int word) {
        throw Gap.open("02.2");
    }
}
