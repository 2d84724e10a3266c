package dev.poolcraft.race.run;

import dev.poolcraft.race.schedule.Branches;
import dev.poolcraft.race.schedule.Move;
import dev.poolcraft.race.schedule.Priorities;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Decides which fiber runs next, by the schedule or else by default, and notes the other choices. */
final class Scheduler {

    private static final long FIRST_STALL_NANOS = 1_000;

    private final ScheduleCursor cursor;
    private final List<Fiber> fibers;
    private final VirtualClock clock;
    private long stallNanos = FIRST_STALL_NANOS;
    private boolean retryWasPreempted;

    /** Since the end of the set-up. */
    int switchPoints;

    boolean timeoutsFireAnytime;

    @Nullable
    Fiber awaitingQuiet;

    /** Set in a random run, once its set-up is over. */
    @Nullable
    Priorities priorities;

    Scheduler(ScheduleCursor cursor, List<Fiber> fibers, VirtualClock clock) {
        this.cursor = cursor;
        this.fibers = fibers;
        this.clock = clock;
    }

    /** Before an operation of a fiber that could carry on. A negative gate rules out new preemptions here. */
    Fiber atSwitchPoint(Fiber running, int step, int gate) {
        // It takes one preemption to make a compare-and-set fail, so the retry would be seen only in the deep sample.
        boolean free = running.countRetryStep() && cursor.preempted && !retryWasPreempted && !cursor.freeMovesOnly;
        switchPoints += gate >= 0 ? 1 : 0;
        if (priorities != null && gate >= 0) {
            priorities.step(running.id);
            planByPriority(priorities, step, running);
        } else if (cursor.collects(gate)) {
            offerOthers(step, running, !free, gate);
            offerTimeouts(step, gate);
        }
        Fiber planned = planned(step);
        if (planned == null) {
            return running;
        }
        cursor.preempted = true;
        retryWasPreempted |= free;
        return planned;
    }

    /** When a fiber has blocked or ended. Returns null if no fiber can ever run again. */
    @Nullable
    Fiber afterStop(Fiber stopped, int step) {
        for (int i = 0; i < fibers.size(); i++) {
            fibers.get(i).spinning.stalled = false;
        }
        if (stopped.waiting != null && stopped.waiting.mayWakeSpuriously()) {
            cursor.offer(step, Move.Kind.WAKE_SPURIOUSLY, stopped.id, true, Branches.OPEN);
        }
        Fiber next = nextAbleToRun(stopped);
        if (next != null || awaitingQuiet != null) {
            offerTimeouts(step, Branches.OPEN);
        }
        if (cursor.plans(step, Move.Kind.WAKE_SPURIOUSLY) || cursor.plans(step, Move.Kind.TIME_OUT)) {
            cursor.preempted = true;
        } else if (next == null) {
            if (awaitingQuiet != null) {
                return awaitingQuiet;
            }
            if (earliestDeadline() == VirtualClock.NEVER) {
                return null;
            }
            clock.advanceTo(earliestDeadline());
            next = nextAbleToRun(stopped);
        }
        if (priorities != null && next != null) {
            planByPriority(priorities, step, next);
        } else if (cursor.collects(Branches.OPEN)) {
            offerOthers(step, next, false, Branches.OPEN);
        }
        Fiber planned = planned(step);
        return planned == null ? next : planned;
    }

    /** When a fiber has spun for a whole turn. If all that can run are spinning, only time can free them. */
    Fiber afterSpin(Fiber spinner) {
        Fiber next = Objects.requireNonNull(nextAbleToRun(spinner));
        SpinDetector spinning = spinner.spinning;
        spinning.stalled = true;
        if (priorities != null) {
            priorities.giveWay(spinner.id);
        }
        if (fibers.stream().anyMatch(fiber -> fiber.canRun() && !fiber.spinning.stalled)) {
            spinning.startTurn();
        } else if (spinning.mayRunOut()) {
            // A bounded spin ends by itself, and moving the clock for it would fire time-outs that are not due.
            spinning.startLongerTurn();
        } else {
            if (spinning.watchesClock()) {
                stallNanos = Math.min(stallNanos, Long.MAX_VALUE / 16) * 8;
                clock.advanceTo(Math.min(earliestDeadline(), clock.deadlineIn(stallNanos)));
            } else if (earliestDeadline() != VirtualClock.NEVER
                    && fibers.stream()
                            .noneMatch(other -> other != spinner && other.canRun() && other.spinning.isInLongTurn())) {
                clock.advanceTo(earliestDeadline());
            }
            spinning.startTurn();
        }
        return next;
    }

    boolean anotherCanRun(Fiber fiber) {
        Fiber next = nextAbleToRun(fiber);
        return next != null && next != fiber;
    }

    private void offerOthers(int step, @Nullable Fiber byDefault, boolean preempts, int gate) {
        for (int i = 0; i < fibers.size(); i++) {
            Fiber other = fibers.get(i);
            if (other != byDefault && other.canRun()) {
                cursor.offer(step, Move.Kind.RUN, other.id, preempts, gate);
            }
        }
    }

    private void planByPriority(Priorities priorities, int step, Fiber byDefault) {
        Fiber highest = byDefault;
        for (Fiber fiber : fibers) {
            if (priorities.of(fiber.id) > priorities.of(highest.id) && fiber.canRun()) {
                highest = fiber;
            }
        }
        if (highest != byDefault) {
            cursor.append(new Move(step, Move.Kind.RUN, highest.id));
        }
    }

    private @Nullable Fiber planned(int step) {
        Move move = cursor.take(step);
        if (move == null) {
            return null;
        }
        if (move.operand() >= fibers.size() || !make(move.kind(), fibers.get(move.operand()))) {
            cursor.noteImpossibleMove();
            return null;
        }
        return fibers.get(move.operand());
    }

    private boolean make(Move.Kind kind, Fiber fiber) {
        if (kind == Move.Kind.WAKE_SPURIOUSLY) {
            return fiber.waiting != null && fiber.waiting.mayWakeSpuriously();
        }
        if (kind == Move.Kind.TIME_OUT && fiber.deadline() != VirtualClock.NEVER) {
            clock.advanceTo(fiber.deadline());
        }
        return (kind == Move.Kind.RUN || kind == Move.Kind.TIME_OUT) && fiber.canRun();
    }

    /** Only the earliest deadline can come next, and never at the cost of the body's own. */
    private void offerTimeouts(int step, int gate) {
        if (!timeoutsFireAnytime || !cursor.collects(gate)) {
            return;
        }
        long deadline = earliestDeadline();
        for (Fiber fiber : fibers) {
            if (deadline < fibers.get(0).deadline() && fiber.deadline() == deadline && !fiber.canRun()) {
                cursor.offer(step, Move.Kind.TIME_OUT, fiber.id, true, gate);
            }
        }
    }

    private long earliestDeadline() {
        long earliest = VirtualClock.NEVER;
        for (Fiber fiber : fibers) {
            if (!fiber.canRun()) {
                earliest = Math.min(earliest, fiber.deadline());
            }
        }
        return earliest;
    }

    private @Nullable Fiber nextAbleToRun(Fiber after) {
        for (int i = 1; i <= fibers.size(); i++) {
            Fiber fiber = fibers.get((after.id + i) % fibers.size());
            if (fiber.canRun()) {
                return fiber;
            }
        }
        return null;
    }
}
