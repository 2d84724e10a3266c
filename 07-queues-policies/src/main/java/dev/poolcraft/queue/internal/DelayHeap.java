package dev.poolcraft.queue.internal;

import static java.util.Objects.requireNonNull;

import dev.poolcraft.queue.internal.SnapshotQueue.Occurrence;
import dev.poolcraft.testkit.Gap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.concurrent.Delayed;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** A heap, soonest element first, from which any element can leave in logarithmic time. Not thread-safe. */
public final class DelayHeap<E extends Delayed> {

    /*
     * To remove an element without a search we must know its slot. A TimedTask notes its own. Any other
     * element, such as a decorated task, needs a Tracker and an entry in the index. Those are made only
     * once something is looked up, so a heap that is just filled and polled does not pay for them.
     *
     * Timers that all have the same delay arrive in order, and a sorted array is a heap already. While that
     * lasts, nothing is sifted: an element joins at the end, and the first leaves by moving the start.
     */

    private static final int SMALLEST_ARRAY = 32;

    /** Four children rather than two make the heap half as deep, so a change moves half as many entries. */
    private static final int CHILDREN = 4;

    /** Stands in a slot for an element that cannot note its own. */
    private static final class Tracker {
        final Delayed element;
        int slot;

        Tracker(Delayed element) {
            this.element = element;
        }
    }

    /** Elements or their trackers. Unless {@code sorted}, slot i precedes its children, from {@code CHILDREN * i + 1}. */
    private @Nullable Object[] entries = new Object[SMALLEST_ARRAY];

    /** For each slot, how many elements had been added before the one in it. */
    private long[] arrivals = new long[SMALLEST_ARRAY];

    private long added;
    private int size;

    /** Whether the entries are known to be in order. Once given up, that holds again when the heap has been empty. */
    private boolean sorted = true;

    /** The slot of the first element. Zero unless {@code sorted}. */
    private int start;

    /** How many entries do not note their own slot. */
    private int strangers;

    /** Trackers by element. While it exists, every stranger has a tracker. */
    private @Nullable IdentityHashMap<Object, Tracker> index;

    public DelayHeap() {}

    /**
     * Returns whether {@code a} must leave the heap before {@code b}: it is sooner by {@code compareTo}, or
     * they tie and it arrived first, that is, with the smaller number.
     */
    private static boolean precedes(Delayed a, long arrivalOfA, Delayed b, long arrivalOfB) {
        throw Gap.open("07.7");
    }

    public int size() {
        return size;
    }

    /** Returns the soonest element, due or not, or null if there is none. */
    public @Nullable E first() {
        return size == 0 ? null : elementAt(start);
    }

    /** Adds an element, and returns whether it is now the first. */
    public boolean add(E element) {
        if (size == 0) {
            sorted = true;
            start = 0;
        } else if (start + size == entries.length) {
            resize(size + size / 2);
        }
        int end = start + size;
        if (sorted && size > 0 && precedes(element, added, elementAt(end - 1), arrivals[end - 1])) {
            giveUpSorting();
        }
        boolean notesOwnSlot = element instanceof TimedTask<?> task && task.slot == TimedTask.NO_SLOT;
        // A TimedTask that is queued already, here or elsewhere, has no room to note a second slot.
        boolean tracked = !notesOwnSlot && (index != null || element instanceof TimedTask);
        Object entry = tracked ? new Tracker(element) : element;
        int slot = sorted ? store(entry, added++, end) : siftUp(entry, added++, size);
        size++;
        if (!notesOwnSlot) {
            strangers++;
        }
        if (index != null && entry instanceof Tracker tracker) {
            index.putIfAbsent(element, tracker);
        }
        return slot == start;
    }

    /** Removes and returns the soonest element. The heap is not empty. */
    public E removeFirst() {
        E first = elementAt(start);
        removeAt(start);
        return first;
    }

    /** Removes {@code candidate} itself, found without a search, or failing that an element equal to it. */
    public boolean remove(Object candidate) {
        if (candidate instanceof TimedTask<?> task) {
            int slot = task.slot;
            if (slot >= 0 && slot < entries.length && entries[slot] == task) {
                removeAt(slot);
                return true;
            }
        }
        if (strangers == 0) {
            return false;
        }
        Tracker tracker = trackStrangers().get(candidate);
        if (tracker == null) {
            return removeWhere((element, place) -> candidate.equals(element), 1);
        }
        removeAt(tracker.slot);
        return true;
    }

    /** See {@link SnapshotQueue#snapshot}. */
    public List<Occurrence<E>> snapshot() {
        trackStrangers(); // A tracker is also the place that tells two stays of one element apart.
        List<Occurrence<E>> occurrences = new ArrayList<>(size);
        for (int slot = start; slot < start + size; slot++) {
            occurrences.add(new Occurrence<>(elementAt(slot), entryAt(slot)));
        }
        return occurrences;
    }

    /** See {@link SnapshotQueue#removeWhere}. */
    public boolean removeWhere(BiPredicate<E, Object> selector, int limit) {
        moveToSlotZero();
        int kept = 0;
        for (int slot = 0; slot < size; slot++) {
            if (slot - kept < limit && selector.test(elementAt(slot), entryAt(slot))) {
                forget(entryAt(slot));
            } else {
                store(entryAt(slot), arrivals[slot], kept++);
            }
        }
        if (kept == size) {
            return false;
        }
        Arrays.fill(entries, kept, size, null);
        size = kept;
        for (int slot = size - 1; slot >= 0; slot--) {
            siftDown(entryAt(slot), arrivals[slot], slot);
        }
        shrinkIfSparse();
        return true;
    }

    private void removeAt(int slot) {
        if (sorted && slot == start) {
            forget(entryAt(start));
            entries[start++] = null;
            size--;
        } else {
            int hole = slot - start;
            giveUpSorting();
            replaceWithLast(hole);
        }
        shrinkIfSparse();
    }

    private void replaceWithLast(int slot) {
        forget(entryAt(slot));
        size--;
        Object last = entryAt(size);
        entries[size] = null;
        if (slot < size && siftDown(last, arrivals[size], slot) == slot) {
            siftUp(last, arrivals[size], slot); // It comes from another branch, so it may precede its new parent.
        }
    }

    private void giveUpSorting() {
        moveToSlotZero();
        sorted = false;
    }

    private void moveToSlotZero() {
        if (start > 0) {
            for (int slot = 0; slot < size; slot++) {
                store(entryAt(start + slot), arrivals[start + slot], slot);
                entries[start + slot] = null;
            }
            start = 0;
        }
    }

    /** Stores the entry in the hole or above it, and returns where. */
    private int siftUp(Object entry, long arrival, int hole) {
        Delayed element = elementOf(entry);
        while (hole > 0) {
            int parent = (hole - 1) / CHILDREN;
            if (!precedes(element, arrival, elementAt(parent), arrivals[parent])) {
                break;
            }
            store(entryAt(parent), arrivals[parent], hole);
            hole = parent;
        }
        return store(entry, arrival, hole);
    }

    /** Stores the entry in the hole or below it, and returns where. */
    private int siftDown(Object entry, long arrival, int hole) {
        Delayed element = elementOf(entry);
        while ((long) CHILDREN * hole + 1 < size) {
            int child = CHILDREN * hole + 1;
            Delayed soonest = elementAt(child);
            for (int sibling = child + 1, end = Math.min(child + CHILDREN, size); sibling < end; sibling++) {
                Delayed rival = elementAt(sibling);
                if (precedes(rival, arrivals[sibling], soonest, arrivals[child])) {
                    child = sibling;
                    soonest = rival;
                }
            }
            if (!precedes(soonest, arrivals[child], element, arrival)) {
                break;
            }
            store(entryAt(child), arrivals[child], hole);
            hole = child;
        }
        return store(entry, arrival, hole);
    }

    private int store(Object entry, long arrival, int slot) {
        entries[slot] = entry;
        arrivals[slot] = arrival;
        if (entry instanceof TimedTask<?> task) {
            task.slot = slot;
        } else if (entry instanceof Tracker tracker) {
            tracker.slot = slot;
        }
        return slot;
    }

    private void forget(Object entry) {
        if (entry instanceof TimedTask<?> task) {
            task.slot = TimedTask.NO_SLOT;
            return;
        }
        strangers--;
        if (index != null && entry instanceof Tracker tracker) {
            index.remove(tracker.element, tracker);
        }
    }

    /** Gives back the memory of a burst, leaving room to spare so that growing and shrinking do not alternate. */
    private void shrinkIfSparse() {
        if (entries.length > SMALLEST_ARRAY && size < entries.length / 8) {
            resize(2 * size);
            index = null;
        }
    }

    private void resize(int wanted) {
        moveToSlotZero();
        int length = Math.max(SMALLEST_ARRAY, wanted);
        // Both are made before either is kept, so running out of memory leaves them of one length.
        long[] resizedArrivals = Arrays.copyOf(arrivals, length);
        entries = Arrays.copyOf(entries, length);
        arrivals = resizedArrivals;
    }

    private IdentityHashMap<Object, Tracker> trackStrangers() {
        if (index == null) {
            index = new IdentityHashMap<>(strangers);
            for (int slot = start; slot < start + size; slot++) {
                if (!(entries[slot] instanceof TimedTask)) {
                    Tracker tracker = entries[slot] instanceof Tracker known ? known : new Tracker(elementAt(slot));
                    store(tracker, arrivals[slot], slot);
                    index.putIfAbsent(tracker.element, tracker);
                }
            }
        }
        return index;
    }

    private Object entryAt(int slot) {
        return requireNonNull(entries[slot]);
    }

    @SuppressWarnings("unchecked") // Only add brings elements in.
    private E elementAt(int slot) {
        return (E) elementOf(entryAt(slot));
    }

    private static Delayed elementOf(Object entry) {
        return entry instanceof Tracker tracker ? tracker.element : (Delayed) entry;
    }
}
