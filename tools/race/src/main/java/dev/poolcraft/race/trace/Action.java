package dev.poolcraft.race.trace;

import dev.poolcraft.race.trace.TraceEvent.Kind;

/** Exactly what a thread did. It is set where the event is recorded, so that no view has to parse the event's words. */
public enum Action {
    RUN_LINE(Kind.LINE),
    /** A helper gave the line its boolean answer. */
    GET_ANSWER(Kind.LINE),

    /** It started, or went on. */
    TAKE_TURN(Kind.TURN),
    END(Kind.TURN),

    READ(Kind.READ),
    WRITE(Kind.WRITE),

    ENTER_MONITOR(Kind.CALL),
    /** A call of {@code lock()}. */
    LOCK(Kind.CALL),
    /** Any other call that only acquires or releases a synchronizer. */
    ACQUIRE_OR_RELEASE(Kind.CALL),
    /** A signal, a notify, an unpark or an interrupt. */
    WAKE_ANOTHER(Kind.CALL),
    OTHER_CALL(Kind.CALL),

    CALL_TEST_METHOD(Kind.CALLBACK),
    CALL_TEST_LAMBDA(Kind.CALLBACK),
    /** The second call of one lambda, which is often a task that runs twice. */
    CALL_TEST_LAMBDA_AGAIN(Kind.CALLBACK),

    CATCH(Kind.CAUGHT),
    PRINT(Kind.PRINTED),

    WAKE(Kind.REMARK),
    WAKE_SPURIOUSLY(Kind.REMARK),
    TIME_OUT(Kind.REMARK),
    /** It is in a busy wait, and gives way to the others. */
    SPIN(Kind.REMARK),
    /** It is in a busy wait, and the scheduler lets no other thread run. */
    SPIN_ON(Kind.REMARK),
    /** The scheduler made something go wrong, such as a weak compare-and-set. */
    MISHAP(Kind.REMARK),
    /** An exception ended the thread. */
    DIE(Kind.REMARK),
    /** Anything else that is worth a row, such as a step that the scenario marked. */
    OTHER_REMARK(Kind.REMARK);

    private final Kind kind;

    Action(Kind kind) {
        this.kind = kind;
    }

    public Kind kind() {
        return kind;
    }

    public boolean spins() {
        return this == SPIN || this == SPIN_ON;
    }
}
