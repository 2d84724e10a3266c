package dev.poolcraft.race.schedule;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The moves that one run could have made and did not. Packed, because a search holds millions.
 *
 * <p>Each has a <i>gate</i>: the number of the site at which threads must have conflicted before it is worth trying.
 */
public final class Branches {

    /** The gate of a branch that is always worth trying. */
    public static final int OPEN = 0;

    /** One more than the largest operand. */
    public static final int OPERANDS = 1 << 16;

    /** One more than the largest gate. */
    public static final int GATES = 1 << 21;

    /** No search keeps more, in all its runs together. */
    static final int MOST = 2_000_000;

    private static final List<Move.Kind> KINDS = List.of(Move.Kind.values());

    // From the top: step (23 bits), gate (21), operand (16), kind (3), whether it counts as a preemption (1).
    private long[] packed = new long[16];
    private int size;

    @SuppressWarnings("EnumOrdinal") // It never leaves this object.
    public void add(int step, Move.Kind kind, int operand, boolean preempts, int gate) {
        if (size == MOST) {
            return;
        }
        if (size == packed.length) {
            packed = Arrays.copyOf(packed, size * 2);
        }
        packed[size++] = (long) step << 41
                | (long) gate << 20
                | (long) operand << 4
                | (long) kind.ordinal() << 1
                | (preempts ? 1 : 0);
    }

    /** Forgets all but the scenario's own choices. */
    public void keepOnlyChoices() {
        int kept = 0;
        for (int i = 0; i < size; i++) {
            if (kind(i) == Move.Kind.CHOOSE) {
                packed[kept++] = packed[i];
            }
        }
        size = kept;
    }

    /** The moves of the latest step, which has this number. */
    public List<Move> at(int step) {
        List<Move> moves = new ArrayList<>();
        for (int i = size - 1; i >= 0 && move(i).step() == step; i--) {
            moves.add(0, move(i));
        }
        return moves;
    }

    int size() {
        return size;
    }

    Move move(int index) {
        return new Move((int) (packed[index] >>> 41), kind(index), (int) packed[index] >>> 4 & (OPERANDS - 1));
    }

    private Move.Kind kind(int index) {
        return KINDS.get((int) packed[index] >>> 1 & 7);
    }

    int gate(int index) {
        return (int) (packed[index] >>> 20) & (GATES - 1);
    }

    int preemptions(int index) {
        return (int) packed[index] & 1;
    }
}
