package dev.poolcraft.soak;

/** How a submission can end. */
enum Fate {
    STARTED,
    REFUSED,
    DROPPED,
    REMOVED,
    HANDED_BACK,
    CANCELLED
}
