package dev.poolcraft;

/** What a pool that has its core threads, all of them busy, tries first with one more task. */
public enum Growth {
    /** Queues it, and adds a thread only when the queue is full. This is the JDK's way, and the default. */
    QUEUE_FIRST,

    /** Adds a thread, and queues only at the maximum. It suits tasks that block. */
    THREADS_FIRST
}
