package dev.poolcraft.internal.queues;

import static java.util.Objects.requireNonNull;

import dev.poolcraft.executor.internal.GuardedBy;
import dev.poolcraft.executor.internal.NoFailLock;
import dev.poolcraft.queue.AbstractBlockingQueue.Position;
import java.util.Collection;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A bounded first-in first-out store in which adding and taking cost one compare-and-set each. It never waits for
 * room or for an element.
 *
 * <p>It is an endless row of numbered slots, allocated a {@link Segment} at a time. Each slot is used once:
 *
 * <pre>
 * null -&gt; element -&gt; TAKEN
 *         element -&gt; LEAVING -&gt; HOLE -&gt; TAKEN    removed from the middle, and later passed by the head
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
 * yet to use it, so a thread that loses its core holds nobody up. The layout is that of Ramalhete and Correia's
 * lazy-index array queue; the bound and the holes are ours.
 */
public final class SegmentList<E> {
    /** What a slot holds in place of an element. Not an enum, which would be loaded later, perhaps on a full heap. */
    private static final class Mark {}

    private static final Mark TAKEN = new Mark();
    private static final Mark LEAVING = new Mark();
    private static final Mark HOLE = new Mark();

    /** The longs in two cache lines, which some processors fetch together. */
    private static final int PADDING = 16;

    // The cells of `hints`: first the producers', then the consumers'. Padding keeps the two groups from false sharing,
    // where writing to one takes away the cache line that holds the other.
    private static final int FILLED_UP_TO = PADDING;
    private static final int KNOWN_DEPARTURES = FILLED_UP_TO + 1;
    private static final int TAKEN_UP_TO = KNOWN_DEPARTURES + 1 + PADDING;

    /** The counts are lower bounds. A slow thread may overwrite one with an older value, which only costs a search. */
    private final AtomicLongArray hints = new AtomicLongArray(TAKEN_UP_TO + 1 + PADDING);

    /** For the rare moves: making or passing a hole, and dropping a segment. */
    private final ReentrantLock lock = new NoFailLock();

    /** Every slot before this segment is TAKEN. Written under the lock. */
    private volatile Segment head = new Segment(null);

    /** Every slot before this segment is filled. A hint like the others. */
    private volatile Segment tail = head;

    /** The holes that the head has yet to pass, those of unlinked segments included. Written under the lock. */
    private final AtomicLong holes = new AtomicLong();

    /** Set before the first hole is made. Until then departures can be counted exactly without the lock. */
    private volatile boolean mayHaveHoles;

    /** The element whose slot says LEAVING. It counts as queued until its receiver has accepted it. */
    private volatile @Nullable E leaving;

    private volatile int capacity;

    public SegmentList(int capacity) {
        this.capacity = capacity;
    }

    public int capacity() {
        return capacity;
    }

    public void setCapacity(int capacity) {
        this.capacity = capacity;
    }

    /** Fills the first empty slot, unless the list is at its capacity. */
    public boolean offer(E element) {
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
        if (index - departures >= capacity) {
            return false; // Without a write, which would take the cache line from the other producers.
        }
        hints.setOpaque(KNOWN_DEPARTURES, departures);
        return true;
    }

    /** Takes the first element, or returns null if there is none. */
    public @Nullable E poll() {
        while (true) {
            Segment segment = head;
            long index = Math.max(hints.getOpaque(TAKEN_UP_TO), segment.start);
            while (index < segment.end) {
                Object content = segment.get(index);
                if (content == null) {
                    return null;
                }
                if (content == HOLE || content == LEAVING) {
                    passHole(segment, index);
                } else if (content == TAKEN) {
                    index = Math.max(index + 1, hints.getOpaque(TAKEN_UP_TO));
                } else if (segment.compareAndSet(index, content, TAKEN)) {
                    hints.setOpaque(TAKEN_UP_TO, index + 1);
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
    public @Nullable E peek() {
        for (Segment segment = head; segment != null; segment = after(segment)) {
            for (long index = Math.max(hints.getOpaque(TAKEN_UP_TO), segment.start); index < segment.end; index++) {
                Object content = contentOf(segment, index);
                if (!(content instanceof Mark)) {
                    return content == null ? null : asElement(content);
                }
            }
        }
        return null;
    }

    /** Reads a slot, in which an element that is leaving still shows: its receiver may yet refuse it. */
    private @Nullable Object contentOf(Segment segment, long index) {
        Object content = segment.get(index);
        while (content == LEAVING) {
            E element = leaving;
            content = segment.get(index);
            if (element != null && content == LEAVING) {
                return element;
            }
        }
        return content;
    }

    /** Returns the first position whose element is wanted, or null. Its removal is followed by {@code afterRemoval}. */
    public @Nullable Position<E> find(Predicate<? super E> wanted, Runnable afterRemoval) {
        // A fixed end: otherwise a producer as quick as the walk would keep it going for ever.
        return new Walk(slotsFilled(), afterRemoval).find(head, 0, wanted);
    }

    /** Moves up to {@code limit} of the elements that are here now to the sink, and returns how many. */
    public int moveTo(Collection<? super E> sink, int limit) {
        int moved = 0;
        Walk walk = new Walk(slotsFilled(), () -> {});
        for (Slot at = walk.find(head, 0, any -> true); at != null && moved < limit; at = at.next(any -> true)) {
            if (remove(at.element, at.segment, at.index, sink)) {
                moved++;
            }
        }
        return moved;
    }

    private final class Walk {
        private final long end;
        private final Runnable afterRemoval;

        Walk(long end, Runnable afterRemoval) {
            this.end = end;
            this.afterRemoval = afterRemoval;
        }

        @Nullable
        Slot find(Segment first, long from, Predicate<? super E> wanted) {
            for (Segment segment = first; segment != null && segment.start < end; segment = after(segment)) {
                long index = Math.max(Math.max(from, segment.start), hints.getOpaque(TAKEN_UP_TO));
                for (; index < Math.min(segment.end, end); index++) {
                    Object content = requireNonNull(contentOf(segment, index));
                    if (!(content instanceof Mark) && wanted.test(asElement(content))) {
                        return new Slot(this, asElement(content), segment, index);
                    }
                }
            }
            return null;
        }
    }

    private final class Slot implements Position<E> {
        private final Walk walk;
        private final E element;
        private final Segment segment;
        private final long index;

        Slot(Walk walk, E element, Segment segment, long index) {
            this.walk = walk;
            this.element = element;
            this.segment = segment;
            this.index = index;
        }

        @Override
        public E element() {
            return element;
        }

        @Override
        public @Nullable Slot next(Predicate<? super E> wanted) {
            return walk.find(segment, index + 1, wanted);
        }

        @Override
        public boolean remove() {
            boolean removed = SegmentList.this.remove(element, segment, index, null);
            walk.afterRemoval.run();
            return removed;
        }
    }

    /**
     * Turns a slot into a hole and gives its element to the sink, if there is one, unless the element has left
     * meanwhile. If the sink throws, the element stays where it was.
     */
    private boolean remove(E element, Segment segment, long index, @Nullable Collection<? super E> sink) {
        lock.lock();
        E outer = leaving; // A sink may itself remove an element.
        try {
            mayHaveHoles = true;
            leaving = element;
            if (!segment.compareAndSet(index, element, LEAVING)) {
                return false;
            }
            try {
                if (sink != null) {
                    sink.add(element);
                }
            } catch (Throwable refused) {
                segment.compareAndSet(index, LEAVING, element);
                throw refused;
            }
            segment.compareAndSet(index, LEAVING, HOLE);
            holes.incrementAndGet();
            segment.addHole();
            // The one before too: it had to stay if it was still the last when its own final hole was made.
            unlinkIfAllHoles(segment.previous);
            unlinkIfAllHoles(segment);
            return true;
        } finally {
            leaving = outer;
            lock.unlock();
        }
    }

    /** Without this, adding and removing behind a stuck head would fill the heap. */
    @GuardedBy("lock")
    private void unlinkIfAllHoles(@Nullable Segment segment) {
        if (segment == null || !segment.isAllHoles()) {
            return;
        }
        Segment before = segment.previous;
        Segment following = segment.next;
        // The head stays, and so does the last segment: a producer may be linking its successor.
        if (before != null && following != null) {
            before.next = following;
            following.previous = before;
            segment.previous = null;
        }
    }

    /** Returns the number of elements: exact while nothing changes, and never above what the bound has admitted. */
    public int size() {
        // In this order, so that a departure may be counted twice but never missed: a hole stops being counted only
        // after the head has passed it.
        long filled = slotsFilled();
        long departures = holes.get();
        departures += slotsTaken();
        return (int) Math.max(0, Math.min(filled - departures, Integer.MAX_VALUE));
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

    private long slotsTaken() {
        while (true) {
            Segment segment = head;
            long index = Math.max(hints.getOpaque(TAKEN_UP_TO), segment.start);
            while (index < segment.end && segment.get(index) == TAKEN) {
                index++;
            }
            if (index < segment.end || head == segment) {
                return index;
            }
        }
    }

    private long slotsFilled() {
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
            // Others wait at the lock until the slot is settled. So only the sink itself can still see it unsettled.
            if (segment.get(index) == LEAVING) {
                throw new IllegalStateException("A sink must not take from the queue that is draining into it");
            }
            if (segment.compareAndSet(index, HOLE, TAKEN)) {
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
                next.previous = null;
                head = next;
                holes.addAndGet(spent.end - next.start);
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
