package dev.poolcraft.race.schedule;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/**
 * An interleaving, written as its departures from the default order. By default a thread runs until it
 * blocks or ends, and then the next one in order of starting takes over.
 */
public record Schedule(List<Move> moves) {

    public static final Schedule DEFAULT = new Schedule(List.of());

    private static final String NO_MOVES = "0";

    /** Reads what {@link #toString} wrote. */
    public static Schedule parse(String text) {
        if (text.equals(NO_MOVES)) {
            return DEFAULT;
        }
        return new Schedule(Arrays.stream(text.split("-", -1))
                .map(move -> Move.parse(move)
                        .orElseThrow(() -> new IllegalArgumentException(
                                "\"" + text + "\" is not a schedule. Copy one, such as 12r2-30r1, from a report.")))
                .toList());
    }

    boolean has(Move.Kind kind) {
        return count(kind) > 0;
    }

    int count(Move.Kind kind) {
        int count = 0;
        for (int i = 0; i < moves.size(); i++) {
            count += moves.get(i).kind() == kind ? 1 : 0;
        }
        return count;
    }

    Schedule then(Move move) {
        List<Move> longer = new ArrayList<>(moves);
        longer.add(move);
        return new Schedule(longer);
    }

    @Override
    public String toString() {
        return moves.isEmpty() ? NO_MOVES : moves.stream().map(Move::toString).collect(Collectors.joining("-"));
    }
}
