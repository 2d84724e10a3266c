package dev.poolcraft.kata.lab;

/** The pool that a workload runs on. */
record PoolSettings(int core, int max, int keepAlive, boolean coreTimeout, QueueChoice queue, Policy policy) {
    enum Policy {
        ABORT,
        DISCARD,
        DISCARD_OLDEST,
        CALLER_RUNS
    }
}
