package dev.poolcraft.kata.lab;

/** The pool that a workload runs on. */
record PoolSettings(int core, int max, int keepAlive, boolean coreTimeout, QueueChoice queue, Policy policy) {
    record QueueChoice(QueueKind kind, int capacity) {}

    enum QueueKind {
        ARRAY,
        LINKED,
        HANDOFF,
        DELAY
    }

    enum Policy {
        ABORT,
        DISCARD,
        DISCARD_OLDEST,
        CALLER_RUNS
    }
}
