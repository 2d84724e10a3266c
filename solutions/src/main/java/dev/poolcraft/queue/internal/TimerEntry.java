package dev.poolcraft.queue.internal;

import java.util.concurrent.Delayed;

/**
 * Two notes that a timer queue keeps on an element, under its own lock. An element that carries them
 * itself needs no wrapper, and can be removed without a search.
 */
interface TimerEntry {

    /** The slot of an entry that is in no queue. */
    int NOWHERE = -1;

    Delayed element();

    /** Where the queue keeps this entry. */
    int slot();

    void setSlot(int slot);

    /** Counts up as entries are added, to order those with equal deadlines. */
    long arrival();

    void setArrival(long arrival);
}
