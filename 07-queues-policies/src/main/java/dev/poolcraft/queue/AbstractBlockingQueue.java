package dev.poolcraft.queue;

import static java.util.Objects.requireNonNull;

import java.util.AbstractQueue;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.concurrent.BlockingQueue;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What our queues have in common: searching, walking and removing from the middle, all built on a {@link Position}.
 *
 * <p>A walk copies nothing, and is <em>weakly consistent</em>: it shows once each element that stays queued throughout,
 * may show those that arrive meanwhile, and of those that have left shows at most the one that it had looked ahead to.
 *
 * <p>Memory consistency: what a thread did before it added an element happens-before what another does after it has
 * seen or removed that element.
 */
public abstract class AbstractBlockingQueue<E> extends AbstractQueue<E> implements BlockingQueue<E> {

    /** Where one element stands in the queue. The same object may be queued twice, and then has two positions. */
    public interface Position<E> {
        /** Returns the element, even if it has left since. */
        E element();

        /** Returns the nearest later position whose element is wanted, or null. This works even if ours has left. */
        @Nullable
        Position<E> next(Predicate<? super E> wanted);

        /** Takes the element out of the queue, and says whether it was still there. */
        boolean remove();
    }

    /** For subclasses. */
    protected AbstractBlockingQueue() {}

    /** Returns the first position whose element is wanted, or null. The test may run under the queue's lock. */
    protected abstract @Nullable Position<E> find(Predicate<? super E> wanted);

    /** Moves up to {@code limit} available elements to the sink, and returns how many. One that it refuses stays. */
    protected abstract int moveTo(Collection<? super E> sink, int limit);

    /** Returns {@code capacity}, or throws {@link IllegalArgumentException} if it is not positive. */
    protected static int checkCapacity(int capacity) {
        if (capacity <= 0) {
            throw new IllegalArgumentException("capacity must be positive, but is " + capacity);
        }
        return capacity;
    }

    private static boolean any(Object element) {
        return true;
    }

    @Override
    public boolean contains(@Nullable Object candidate) {
        return candidate != null && find(candidate::equals) != null;
    }

    @Override
    public boolean remove(@Nullable Object candidate) {
        if (candidate == null) {
            return false;
        }
        Predicate<E> equal = candidate::equals;
        Position<E> match = find(equal);
        // A consumer may take the match before we can remove it. An equal element may still be queued behind it.
        while (match != null && !match.remove()) {
            match = match.next(equal);
        }
        return match != null;
    }

    /** Takes linear time. The filter may use the queue, or throw. */
    @Override
    public boolean removeIf(Predicate<? super E> filter) {
        requireNonNull(filter, "filter");
        boolean removed = false;
        for (Position<E> at = find(AbstractBlockingQueue::any); at != null; at = at.next(AbstractBlockingQueue::any)) {
            removed |= filter.test(at.element()) && at.remove();
        }
        return removed;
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
        // No more than are here now: producers could otherwise keep us here for ever.
        int left = size();
        Position<E> at = find(AbstractBlockingQueue::any);
        for (; at != null && left > 0; at = at.next(AbstractBlockingQueue::any), left--) {
            at.remove();
        }
    }

    @Override
    public Object[] toArray() {
        return toList().toArray();
    }

    @Override
    public <T> T[] toArray(T[] array) {
        return toList().toArray(array);
    }

    private List<E> toList() {
        List<E> elements = new ArrayList<>(size());
        // A search that finds nothing sees every element, and takes the lock once rather than once for each.
        find(element -> !elements.add(element));
        return elements;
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

    /** Returns a weakly consistent iterator. Its {@code remove} takes out the occurrence that it last returned. */
    @Override
    public Iterator<E> iterator() {
        return new Iterator<>() {
            private @Nullable Position<E> upcoming = find(AbstractBlockingQueue::any);
            private @Nullable Position<E> last;

            @Override
            public boolean hasNext() {
                return upcoming != null;
            }

            @Override
            public E next() {
                Position<E> at = upcoming;
                if (at == null) {
                    throw new NoSuchElementException();
                }
                upcoming = at.next(AbstractBlockingQueue::any);
                last = at;
                return at.element();
            }

            @Override
            public void remove() {
                if (last == null) {
                    throw new IllegalStateException("each remove() needs a next() before it");
                }
                last.remove();
                last = null;
            }
        };
    }

    @Override
    public Spliterator<E> spliterator() {
        // Not SIZED, as the default is: the size may change between asking for it and iterating.
        return Spliterators.spliterator(this, Spliterator.ORDERED | Spliterator.NONNULL | Spliterator.CONCURRENT);
    }
}
