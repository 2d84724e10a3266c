package dev.poolcraft.queue.internal;

import static java.util.Objects.requireNonNull;

import java.util.AbstractQueue;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.concurrent.BlockingQueue;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The chores of a blocking queue, derived from a snapshot and one way to remove.
 *
 * <p>The same object may be queued twice, so "the element that the iterator returned" cannot be found
 * again by the element alone. Each occurrence therefore has a <em>place</em>: any object, such as a list
 * node or a slot number, that stands for that one stay in the queue, and equals no other place.
 */
public abstract class SnapshotQueue<E> extends AbstractQueue<E> implements BlockingQueue<E> {

    /** One stay of an element in the queue. */
    public record Occurrence<E>(E element, Object place) {}

    protected SnapshotQueue() {}

    /** Returns what is queued now, in iteration order. */
    protected abstract List<Occurrence<E>> snapshot();

    /**
     * Removes, in one pass, the first {@code limit} occurrences whose element and place are selected, and
     * returns whether there were any. The selector may throw, but only before it has selected anything.
     */
    protected abstract boolean removeWhere(BiPredicate<E, Object> selector, int limit);

    /** Moves up to {@code limit} available elements to {@code sink}, and returns how many. */
    protected abstract int moveTo(Collection<? super E> sink, int limit);

    /**
     * Does {@link #moveTo} for a caller that has locked other consumers out. An element is removed only
     * once the sink has it, so a sink that throws loses nothing.
     */
    protected static <E> int moveEach(
            Supplier<@Nullable E> peek, Runnable removeHead, Collection<? super E> sink, int limit) {
        for (int moved = 0; moved < limit; moved++) {
            E head = peek.get();
            if (head == null) {
                return moved;
            }
            sink.add(head);
            removeHead.run();
        }
        return limit;
    }

    /** Lets a queue that is built on another reach that one's {@link #snapshot}. */
    protected static <E> List<Occurrence<E>> snapshotOf(SnapshotQueue<E> inner) {
        return inner.snapshot();
    }

    /** Lets a queue that is built on another reach that one's {@link #removeWhere}. */
    protected static <E> boolean removeFrom(SnapshotQueue<E> inner, BiPredicate<E, Object> selector, int limit) {
        return inner.removeWhere(selector, limit);
    }

    /** Returns {@code capacity}, or throws {@link IllegalArgumentException} if it is not positive. */
    protected static int checkCapacity(int capacity) {
        if (capacity <= 0) {
            throw new IllegalArgumentException("capacity must be positive, but is " + capacity);
        }
        return capacity;
    }

    @Override
    public Object[] toArray() {
        return snapshot().stream().map(Occurrence::element).toArray();
    }

    @Override
    public <T> T[] toArray(T[] array) {
        return Arrays.asList(toArray()).toArray(array);
    }

    @Override
    public boolean contains(@Nullable Object candidate) {
        return candidate != null && Arrays.asList(toArray()).contains(candidate);
    }

    @Override
    public boolean remove(@Nullable Object candidate) {
        return candidate != null && removeWhere((element, place) -> candidate.equals(element), 1);
    }

    /** Takes linear time. The filter runs on a snapshot with no lock held, so it may use the queue or throw. */
    @Override
    public boolean removeIf(Predicate<? super E> filter) {
        requireNonNull(filter, "filter");
        Set<Object> doomed = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Occurrence<E> occurrence : snapshot()) {
            if (filter.test(occurrence.element())) {
                doomed.add(occurrence.place());
            }
        }
        return !doomed.isEmpty() && removeWhere((element, place) -> doomed.contains(place), doomed.size());
    }

    @Override
    public boolean removeAll(Collection<?> unwanted) {
        return removeIf(unwanted::contains);
    }

    @Override
    public boolean retainAll(Collection<?> wanted) {
        return removeIf(Predicate.not(wanted::contains));
    }

    @Override
    public void clear() {
        removeWhere((element, place) -> true, Integer.MAX_VALUE);
    }

    @Override
    public int drainTo(Collection<? super E> sink) {
        return drainTo(sink, Integer.MAX_VALUE);
    }

    @Override
    public int drainTo(Collection<? super E> sink, int maxElements) {
        if (requireNonNull(sink, "sink") == this) {
            throw new IllegalArgumentException("a queue cannot be drained into itself");
        }
        return maxElements <= 0 ? 0 : moveTo(sink, maxElements);
    }

    /**
     * Returns an iterator over the elements queued now. Its {@code remove} takes out the very occurrence
     * last returned, if that is still queued, and has to search for it: {@link #removeIf} removes many faster.
     */
    @Override
    public Iterator<E> iterator() {
        Iterator<Occurrence<E>> occurrences = snapshot().iterator();
        return new Iterator<>() {
            private @Nullable Object lastPlace;

            @Override
            public boolean hasNext() {
                return occurrences.hasNext();
            }

            @Override
            public E next() {
                Occurrence<E> occurrence = occurrences.next();
                lastPlace = occurrence.place();
                return occurrence.element();
            }

            @Override
            public void remove() {
                Object doomed = lastPlace;
                if (doomed == null) {
                    throw new IllegalStateException("each remove() needs a next() before it");
                }
                lastPlace = null;
                removeWhere((element, place) -> doomed.equals(place), 1);
            }
        };
    }

    @Override
    public Spliterator<E> spliterator() {
        // Not SIZED, as the default is: the size may change between asking for it and iterating.
        return Spliterators.spliterator(this, Spliterator.ORDERED | Spliterator.NONNULL | Spliterator.CONCURRENT);
    }
}
