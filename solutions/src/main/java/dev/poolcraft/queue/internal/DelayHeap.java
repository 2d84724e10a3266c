package dev.poolcraft.queue.internal;

import static java.util.Objects.requireNonNull;

import dev.poolcraft.queue.internal.SnapshotQueue.Occurrence;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Delayed;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** A binary heap, soonest element first, from which any element can leave in logarithmic time. Not thread-safe. */
public final class DelayHeap<E extends Delayed> {

    private static final int SMALLEST_ARRAY = 16;

    /** The children of slot {@code i} are {@code 2i + 1} and {@code 2i + 2}, and neither precedes it. */
    private @Nullable TimerEntry[] entries = new TimerEntry[SMALLEST_ARRAY];

    private int size;
    private long arrivals;

    private int wrapperCount;

    /** Wrappers by element. Built by the first removal, so a heap that is only ever polled does not pay for it. */
    private @Nullable Map<Object, Wrapper> index;

    public DelayHeap() {}

    /**
     * Returns whether {@code a} must leave the heap before {@code b}: its element is sooner by {@code
     * compareTo}, or they tie and it arrived first.
     */
    private static boolean precedes(TimerEntry a, TimerEntry b) {
        int order = a.element().compareTo(b.element());
        return order != 0 ? order < 0 : a.arrival() < b.arrival();
    }

    public int size() {
        return size;
    }

    /** Returns the soonest element, due or not, or null if there is none. */
    public @Nullable E first() {
        return size == 0 ? null : elementAt(0);
    }

    /** Adds an element, and returns whether it is now the first. */
    public boolean add(E element) {
        TimerEntry entry =
                element instanceof TimerEntry own && own.slot() == TimerEntry.NOWHERE ? own : new Wrapper(element);
        entry.setArrival(arrivals++);
        if (size == entries.length) {
            entries = Arrays.copyOf(entries, size + size / 2);
        }
        siftUp(entry, size);
        size++;
        if (entry instanceof Wrapper wrapper) {
            wrapperCount++;
            if (index != null) {
                index.putIfAbsent(element, wrapper);
            }
        }
        return entry.slot() == 0;
    }

    /** Removes and returns the soonest element. The heap is not empty. */
    public E removeFirst() {
        E first = elementAt(0);
        removeAt(0);
        return first;
    }

    /** Removes {@code candidate} itself, found without a search, or failing that an element equal to it. */
    public boolean remove(Object candidate) {
        if (candidate instanceof TimerEntry own) {
            int slot = own.slot();
            if (slot >= 0 && slot < size && entries[slot] == own) {
                removeAt(slot);
                return true;
            }
        }
        if (wrapperCount == 0) {
            return false; // Every element is its own entry, and those are equal only to themselves.
        }
        Wrapper wrapper = index().get(candidate);
        if (wrapper == null) {
            return removeWhere((element, place) -> candidate.equals(element), 1);
        }
        removeAt(wrapper.slot());
        return true;
    }

    /** See {@link SnapshotQueue#snapshot}. */
    public List<Occurrence<E>> snapshot() {
        List<Occurrence<E>> occurrences = new ArrayList<>(size);
        for (int slot = 0; slot < size; slot++) {
            occurrences.add(new Occurrence<>(elementAt(slot), entryAt(slot)));
        }
        return occurrences;
    }

    /** See {@link SnapshotQueue#removeWhere}. */
    public boolean removeWhere(BiPredicate<E, Object> selector, int limit) {
        int kept = 0;
        for (int slot = 0; slot < size; slot++) {
            if (slot - kept < limit && selector.test(elementAt(slot), entryAt(slot))) {
                forget(entryAt(slot));
            } else {
                store(entryAt(slot), kept++);
            }
        }
        if (kept == size) {
            return false;
        }
        Arrays.fill(entries, kept, size, null);
        size = kept;
        for (int slot = size / 2 - 1; slot >= 0; slot--) {
            siftDown(entryAt(slot), slot);
        }
        shrinkIfSparse();
        return true;
    }

    private void removeAt(int slot) {
        forget(entryAt(slot));
        size--;
        TimerEntry last = entryAt(size);
        entries[size] = null;
        if (slot < size) {
            siftDown(last, slot);
            if (last.slot() == slot) {
                siftUp(last, slot); // It comes from another branch, so it may precede its new parent.
            }
        }
        shrinkIfSparse();
    }

    private void siftUp(TimerEntry entry, int hole) {
        while (hole > 0) {
            int parent = (hole - 1) / 2;
            if (!precedes(entry, entryAt(parent))) {
                break;
            }
            store(entryAt(parent), hole);
            hole = parent;
        }
        store(entry, hole);
    }

    private void siftDown(TimerEntry entry, int hole) {
        while (hole < size / 2) {
            int child = 2 * hole + 1;
            if (child + 1 < size && precedes(entryAt(child + 1), entryAt(child))) {
                child++;
            }
            if (!precedes(entryAt(child), entry)) {
                break;
            }
            store(entryAt(child), hole);
            hole = child;
        }
        store(entry, hole);
    }

    private void store(TimerEntry entry, int slot) {
        entries[slot] = entry;
        entry.setSlot(slot);
    }

    private void forget(TimerEntry entry) {
        entry.setSlot(TimerEntry.NOWHERE);
        if (entry instanceof Wrapper wrapper) {
            wrapperCount--;
            if (index != null) {
                index.remove(wrapper.element(), wrapper);
            }
        }
    }

    /** Gives back the memory of a burst, leaving room to spare so that growing and shrinking do not alternate. */
    private void shrinkIfSparse() {
        if (entries.length > SMALLEST_ARRAY && size < entries.length / 8) {
            entries = Arrays.copyOf(entries, Math.max(SMALLEST_ARRAY, 2 * size));
            index = null;
        }
    }

    private Map<Object, Wrapper> index() {
        if (index == null) {
            index = new IdentityHashMap<>(wrapperCount);
            for (int slot = 0; slot < size; slot++) {
                if (entries[slot] instanceof Wrapper wrapper) {
                    index.putIfAbsent(wrapper.element(), wrapper);
                }
            }
        }
        return index;
    }

    private TimerEntry entryAt(int slot) {
        return requireNonNull(entries[slot]);
    }

    @SuppressWarnings("unchecked") // Only add brings elements in.
    private E elementAt(int slot) {
        return (E) entryAt(slot).element();
    }

    /** The entry of an element that is not its own, such as a decorated task. */
    private static final class Wrapper implements TimerEntry {
        private final Delayed element;
        private int slot;
        private long arrival;

        Wrapper(Delayed element) {
            this.element = element;
        }

        @Override
        public Delayed element() {
            return element;
        }

        @Override
        public int slot() {
            return slot;
        }

        @Override
        public void setSlot(int slot) {
            this.slot = slot;
        }

        @Override
        public long arrival() {
            return arrival;
        }

        @Override
        public void setArrival(long arrival) {
            this.arrival = arrival;
        }
    }
}
