package dev.poolcraft.queue.internal;

import static java.util.Objects.requireNonNull;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** A first-in first-out buffer in a fixed array whose end joins its start. Not thread-safe. */
public class RingBuffer<E> {

    private final @Nullable Object[] slots;

    /** The slot of the oldest element. */
    private int head;

    /** The slot that the next element goes into. Equal to {@code head} both when empty and when full. */
    private int tail;

    private int size;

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
        return get(0);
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

    /** Returns the element that has {@code offset} others before it. */
    @SuppressWarnings("unchecked") // Only addLast brings elements in.
    final E get(int offset) {
        return (E) requireNonNull(slots[slotAt(offset)]);
    }

    /** Removes the element at {@code from} plus each set bit, and moves the later ones down to close the holes. */
    final void closeUp(int from, BitSet unwanted) {
        int kept = from;
        for (int offset = from; offset < size; offset++) {
            Object element = slots[slotAt(offset)];
            slots[slotAt(offset)] = null;
            if (!unwanted.get(offset - from)) {
                slots[slotAt(kept++)] = element;
            }
        }
        size = kept;
        tail = slotAt(kept);
    }

    private int slotAt(int offset) {
        int beforeTheEnd = slots.length - head;
        return offset < beforeTheEnd ? head + offset : offset - beforeTheEnd;
    }

    /** Returns the slot that follows {@code slot} round the ring. */
    final int after(int slot) {
        return slot + 1 == slots.length ? 0 : slot + 1;
    }
}
