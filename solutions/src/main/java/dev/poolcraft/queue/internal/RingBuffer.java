package dev.poolcraft.queue.internal;

import static java.util.Objects.requireNonNull;

import dev.poolcraft.queue.internal.SnapshotQueue.Occurrence;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** A first-in first-out buffer in a fixed array whose end joins its start. Not thread-safe. */
public final class RingBuffer<E> {

    /** Stands in a slot for an element that a snapshot has seen, and is its place wherever it moves. */
    private static final class Pin {
        final Object element;

        Pin(Object element) {
            this.element = element;
        }
    }

    private final @Nullable Object[] slots;

    /** The slot of the oldest element. */
    private int head;

    /** The slot that the next element goes into. Equal to {@code head} both when empty and when full. */
    private int tail;

    private int size;

    /** Until there are pins we do not look for one: a look fetches the element from its producer's core. */
    private boolean mayHavePins;

    public RingBuffer(int capacity) {
        slots = new Object[capacity];
    }

    /** Stores {@code element} at the tail, which then moves on and wraps round. The buffer is not full. */
    public void addLast(E element) {
        slots[tail] = element;
        tail = after(tail);
        size++;
    }

    /**
     * Removes and returns the element at the head, which {@link #first} reads. The buffer is not empty,
     * and must keep no reference to the element.
     */
    public E removeFirst() {
        E element = first();
        slots[head] = null; // Or a finished task stays reachable until the ring comes round again.
        head = after(head);
        size--;
        return element;
    }

    /** Returns the oldest element. The buffer is not empty. */
    public E first() {
        return elementAt(head);
    }

    public int size() {
        return size;
    }

    public int freeSlots() {
        return slots.length - size;
    }

    public boolean isEmpty() {
        return size == 0;
    }

    public boolean isFull() {
        return size == slots.length;
    }

    /** See {@link SnapshotQueue#snapshot}. */
    public List<Occurrence<E>> snapshot() {
        mayHavePins = true;
        List<Occurrence<E>> occurrences = new ArrayList<>(size);
        for (int slot = head; occurrences.size() < size; slot = after(slot)) {
            E element = elementAt(slot);
            Pin pin = slots[slot] instanceof Pin existing ? existing : new Pin(element);
            slots[slot] = pin;
            occurrences.add(new Occurrence<>(element, pin));
        }
        return occurrences;
    }

    /** Removes as {@link SnapshotQueue#removeWhere} does, closing the holes, and returns how many went. */
    public int removeWhere(BiPredicate<E, Object> selector, int limit) {
        int removed = 0;
        int newTail = head;
        for (int seen = 0, slot = head; seen < size; seen++, slot = after(slot)) {
            Object place = requireNonNull(slots[slot]);
            boolean selected = removed < limit && selector.test(elementAt(slot), place);
            slots[slot] = null;
            if (selected) {
                removed++;
            } else {
                slots[newTail] = place;
                newTail = after(newTail);
            }
        }
        tail = newTail;
        size -= removed;
        return removed;
    }

    /** Returns the slot that follows {@code slot} round the ring. */
    private int after(int slot) {
        return slot + 1 == slots.length ? 0 : slot + 1;
    }

    @SuppressWarnings("unchecked") // Only addLast brings elements in.
    private E elementAt(int slot) {
        Object stored = requireNonNull(slots[slot]);
        return (E) (mayHavePins && stored instanceof Pin pin ? pin.element : stored);
    }
}
