package dev.poolcraft.tuned;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A bounded first-in first-out store in which adding and taking cost one compare-and-set each. It never waits for
 * room or for an element.
 *
 * <p>It is an endless row of numbered slots, allocated a {@link Segment} at a time. Each slot is used once:
 *
 * <pre>
 * null -&gt; element -&gt; TAKEN
 *         element -&gt; HOLE -&gt; TAKEN     removed from the middle, and later passed by the head
 * </pre>
 *
 * <ol>
 *   <li>A slot is filled only by a thread that saw all earlier ones filled. So the first null ends the queue.
 *   <li>A slot becomes TAKEN only after all earlier ones. So elements leave in order.
 *   <li>The size is the slots filled, less the departures: slots TAKEN and holes. Departures only grow, so an old count
 *       of them can refuse an element wrongly but never admit one wrongly; and before refusing we count again.
 * </ol>
 *
 * <p>The slot is the only thing that threads fight over. There is no moment at which a thread has claimed a slot and has
 * yet to use it, so a thread that loses its core holds nobody up.
 */
final class SlotChain<E> {
    private enum Mark {
        TAKEN,
        HOLE
    }

    /** Sees each element in turn, and returns whether to go on. */
    interface Visitor<E> {
        boolean visit(E element, Segment segment, long index);
    }

    // Cells of `hints`: first the producers', then the consumers'. The two groups are 128 bytes from each other and
    // from the array's ends, so that neither side takes the other's cache line.
    private static final int FILLED_UP_TO = 16;
    private static final int KNOWN_DEPARTURES = 17;
    private static final int TAKEN_UP_TO = 34;
    private static final int CROWDING = 35;

    /** The counts are lower bounds. A slow thread may overwrite one with an older value, which only costs a search. */
    private final AtomicLongArray hints = new AtomicLongArray(CROWDING + Crowding.CELLS + 15);

    private final Crowding crowding = new Crowding(hints, CROWDING);

    /** For the rare moves: making or passing a hole, and dropping a segment. */
    private final ReentrantLock lock = new ReentrantLock();

    /** Every slot before this segment is TAKEN. Written under the lock. */
    private volatile Segment head = new Segment();

    /** Every slot before this segment is filled. A hint like the others. */
    private volatile Segment tail = head;

    /** The holes that the head has yet to pass, those of unlinked segments included. Written under the lock. */
    private final AtomicLong holes = new AtomicLong();

    /** Set before the first hole is made. Until then departures can be counted exactly without the lock. */
    private volatile boolean mayHaveHoles;

    private volatile int capacity;

    SlotChain(int capacity) {
        this.capacity = capacity;
    }

    int capacity() {
        return capacity;
    }

    void setCapacity(int capacity) {
        this.capacity = capacity;
    }

    /** Fills the first empty slot, unless the chain is at its capacity. */
    boolean offer(E element) {
        while (true) {
            Segment segment = tail;
            for (long index = Math.max(hints.getOpaque(FILLED_UP_TO), segment.start); index < segment.end; index++) {
                if (!hasRoomAt(index)) {
                    return false;
                }
                if (segment.compareAndSet(index, null, element)) {
                    hints.setOpaque(FILLED_UP_TO, index + 1);
                    return true;
                }
                Backoff.afterCollision();
                index = Math.max(index, slotsFilled() - 1);
            }
            segment.extend();
            tail = requireNonNull(after(segment));
        }
    }

    private boolean hasRoomAt(long index) {
        if (index - hints.getOpaque(KNOWN_DEPARTURES) < capacity) {
            return true;
        }
        long departures = exactDepartures();
        hints.setOpaque(KNOWN_DEPARTURES, departures);
        if (index - departures < capacity) {
            return true;
        }
        crowding.producerRefused(capacity);
        return false;
    }

    /** Takes the first element, or returns null if there is none. */
    @Nullable
    E poll() {
        while (true) {
            Segment segment = head;
            long index = Math.max(hints.getOpaque(TAKEN_UP_TO), segment.start);
            while (index < segment.end) {
                Object content = segment.get(index);
                if (content == null) {
                    return null;
                }
                if (content == Mark.HOLE) {
                    passHole(segment, index);
                } else if (content == Mark.TAKEN) {
                    index = Math.max(index + 1, hints.getOpaque(TAKEN_UP_TO));
                } else if (segment.compareAndSet(index, content, Mark.TAKEN)) {
                    hints.setOpaque(TAKEN_UP_TO, index + 1);
                    crowding.giveWayAfterTaking(index);
                    return asElement(content);
                } else {
                    Backoff.afterCollision();
                }
            }
            if (segment.next == null) {
                return null;
            }
            dropHead(segment);
        }
    }

    /** Returns the first element, or null if there is none. */
    @Nullable
    E peek() {
        for (Segment segment = head; segment != null; segment = after(segment)) {
            for (long index = Math.max(hints.getOpaque(TAKEN_UP_TO), segment.start); index < segment.end; index++) {
                Object content = segment.get(index);
                if (!(content instanceof Mark)) {
                    return content == null ? null : asElement(content);
                }
            }
        }
        return null;
    }

    /** Shows the visitor each element, oldest first. Elements added meanwhile may be left out. */
    void forEach(Visitor<E> visitor) {
        // A fixed end: otherwise a producer as quick as the visitor would keep us here for good.
        long end = slotsFilled();
        for (Segment segment = head; segment != null && segment.start < end; segment = after(segment)) {
            for (long index = Math.max(hints.getOpaque(TAKEN_UP_TO), segment.start); index < segment.end; index++) {
                Object content = segment.get(index);
                if (content == null) {
                    return;
                }
                if (!(content instanceof Mark) && !visitor.visit(asElement(content), segment, index)) {
                    return;
                }
            }
        }
    }

    /**
     * Turns a slot that a visitor was shown into a hole and gives its element to the receiver, unless the element has
     * left meanwhile. If the receiver throws, the element stays where it was.
     */
    boolean remove(E element, Segment segment, long index, Consumer<E> receiver) {
        lock.lock();
        try {
            mayHaveHoles = true;
            if (!segment.compareAndSet(index, element, Mark.HOLE)) {
                return false;
            }
            try {
                receiver.accept(element);
            } catch (Throwable refused) {
                // Still our hole: passing it takes the lock.
                segment.compareAndSet(index, Mark.HOLE, element);
                throw refused;
            }
            holes.incrementAndGet();
            if (segment.addHole()) {
                unlinkHolesUpTo(segment.start);
            }
            return true;
        } finally {
            lock.unlock();
        }
    }

    /** Unlinks segments that are all holes. Otherwise adding and removing behind a stuck head would fill the heap. */
    private void unlinkHolesUpTo(long start) {
        Segment kept = head;
        for (Segment segment = kept.next; segment != null && segment.start <= start; segment = segment.next) {
            Segment following = segment.next;
            // The last segment stays: a producer may be linking its successor.
            if (segment.isAllHoles() && following != null) {
                kept.next = following;
            } else {
                kept = segment;
            }
        }
    }

    /** Returns the number of elements: exact while nothing changes, and never above what the bound has admitted. */
    int size() {
        // In this order, so that elements which come and go while we count do not add up.
        long filled = slotsFilled();
        return (int) Math.max(0, Math.min(filled - slotsTaken() - holes.get(), Integer.MAX_VALUE));
    }

    private long exactDepartures() {
        long taken = slotsTaken();
        if (!mayHaveHoles) {
            return taken;
        }
        // Under the lock, or a hole that the head passes meanwhile would be counted twice or not at all.
        lock.lock();
        try {
            return slotsTaken() + holes.get();
        } finally {
            lock.unlock();
        }
    }

    long slotsTaken() {
        while (true) {
            Segment segment = head;
            long index = Math.max(hints.getOpaque(TAKEN_UP_TO), segment.start);
            while (index < segment.end && segment.get(index) == Mark.TAKEN) {
                index++;
            }
            if (index < segment.end || head == segment) {
                return index;
            }
        }
    }

    long slotsFilled() {
        long index = hints.getOpaque(FILLED_UP_TO);
        for (Segment segment = tail; segment != null; segment = after(segment)) {
            for (index = Math.max(index, segment.start); index < segment.end; index++) {
                if (segment.get(index) == null) {
                    return index;
                }
            }
        }
        return index;
    }

    private void passHole(Segment segment, long index) {
        lock.lock();
        try {
            if (segment.compareAndSet(index, Mark.HOLE, Mark.TAKEN)) {
                holes.decrementAndGet();
                hints.setOpaque(TAKEN_UP_TO, index + 1);
            }
        } finally {
            lock.unlock();
        }
    }

    private void dropHead(Segment spent) {
        lock.lock();
        try {
            if (head == spent) {
                Segment next = requireNonNull(spent.next);
                holes.addAndGet(spent.end - next.start);
                head = next;
                // Once in the old generation, a dead segment would keep every later one alive through this link.
                spent.next = spent;
            }
        } finally {
            lock.unlock();
        }
    }

    private @Nullable Segment after(Segment segment) {
        Segment next = segment.next;
        return next == segment ? head : next;
    }

    @SuppressWarnings("unchecked") // Only offer puts anything but a mark into a slot.
    private E asElement(Object content) {
        return (E) content;
    }
}
