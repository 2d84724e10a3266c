package dev.poolcraft.race.run;

import dev.poolcraft.race.schedule.Branches;
import dev.poolcraft.race.schedule.Move;
import dev.poolcraft.race.schedule.Priorities;
import dev.poolcraft.race.schedule.Schedule;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A run's place in its schedule. Past the schedule's last move, it collects the moves that could come next. */
final class ScheduleCursor {

    final Branches branches = new Branches();

    /** Whether anything has happened that counts as a preemption. */
    boolean preempted;

    /** Set for a run that is not to be varied any further, except in who follows a thread that stops. */
    boolean freeMovesOnly;

    /** Set once the scenario wants no further variation at all. */
    boolean closed;

    private final List<Move> moves;
    private final boolean traced;
    private int made;
    private boolean fits = true;

    /** A traced run collects every legal move at every step, for a person to choose from. */
    ScheduleCursor(Schedule schedule, boolean traced) {
        this.moves = new ArrayList<>(schedule.moves());
        this.traced = traced;
    }

    /** Whether moves with this gate are wanted now. A negative gate rules out new preemptions. */
    boolean collects(int gate) {
        return traced || (!closed && made == moves.size() && gate >= 0);
    }

    void offer(int step, Move.Kind kind, int operand, boolean preempts, int gate) {
        if (collects(gate) && (traced || !preempts || !freeMovesOnly)) {
            branches.add(step, kind, operand, preempts, Math.max(gate, Branches.OPEN));
        }
    }

    /** One of a scenario's variants: 0 unless the schedule, or chance in a random run, says otherwise. */
    int choose(int step, int variants, @Nullable Priorities random) {
        if (random != null) {
            append(new Move(step, Move.Kind.CHOOSE, random.choose(variants)));
        }
        for (int variant = 1; variant < variants && collects(Branches.OPEN); variant++) {
            offer(step, Move.Kind.CHOOSE, variant, false, Branches.OPEN);
        }
        Move move = take(step);
        if (move != null && (move.kind() != Move.Kind.CHOOSE || move.operand() >= variants)) {
            noteImpossibleMove();
            return 0;
        }
        return move == null ? 0 : move.operand();
    }

    /** Whether the schedule has this happen at a step where nothing else can. */
    boolean decide(int step, Move.Kind kind, int thread, boolean preempts) {
        offer(step, kind, thread, preempts, Branches.OPEN);
        boolean planned = plans(step, kind);
        if (take(step) != null && !planned) {
            noteImpossibleMove();
        }
        preempted |= planned && preempts;
        return planned;
    }

    boolean plans(int step, Move.Kind kind) {
        return made < moves.size()
                && moves.get(made).step() == step
                && moves.get(made).kind() == kind;
    }

    /** Takes this step's move, if it has one. */
    @Nullable
    Move take(int step) {
        return made < moves.size() && moves.get(made).step() == step ? moves.get(made++) : null;
    }

    /** Adds a move that a random run makes up as it goes, so that the run can be replayed. */
    void append(Move move) {
        moves.add(move);
    }

    /** Notes that a move was not possible. */
    void noteImpossibleMove() {
        fits = false;
    }

    boolean followed() {
        return fits && made == moves.size();
    }

    Schedule schedule() {
        return new Schedule(moves);
    }
}
