package dev.poolcraft.internal.wrapping;

import static java.util.Objects.requireNonNull;

import java.util.AbstractCollection;
import java.util.AbstractQueue;
import java.util.Collection;
import java.util.Iterator;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A live view of a queue of {@link Ticket}s that shows, and takes, the tasks themselves. */
public final class TicketQueueView extends AbstractQueue<Runnable> implements BlockingQueue<Runnable> {
    private final BlockingQueue<Runnable> tickets;
    private final UnaryOperator<Runnable> issue;

    public TicketQueueView(BlockingQueue<Runnable> tickets, UnaryOperator<Runnable> issue) {
        this.tickets = tickets;
        this.issue = issue;
    }

    @Override
    public boolean offer(Runnable task) {
        return tickets.offer(issue.apply(task));
    }

    @Override
    public boolean offer(Runnable task, long timeout, TimeUnit unit) throws InterruptedException {
        return tickets.offer(issue.apply(task), timeout, unit);
    }

    @Override
    public void put(Runnable task) throws InterruptedException {
        tickets.put(issue.apply(task));
    }

    @Override
    public @Nullable Runnable poll() {
        return taskOrNull(tickets.poll());
    }

    @Override
    public @Nullable Runnable poll(long timeout, TimeUnit unit) throws InterruptedException {
        return taskOrNull(tickets.poll(timeout, unit));
    }

    @Override
    public Runnable take() throws InterruptedException {
        return Ticket.taskOf(tickets.take());
    }

    @Override
    public @Nullable Runnable peek() {
        return taskOrNull(tickets.peek());
    }

    private static @Nullable Runnable taskOrNull(@Nullable Runnable ticket) {
        return ticket == null ? null : Ticket.taskOf(ticket);
    }

    @Override
    public int size() {
        return tickets.size();
    }

    @Override
    public int remainingCapacity() {
        return tickets.remainingCapacity();
    }

    @Override
    public boolean remove(@Nullable Object task) {
        // Not the iterator's remove, which does not say whether a worker got there first.
        for (Runnable ticket : tickets) {
            if (Ticket.taskOf(ticket).equals(task) && tickets.remove(ticket)) {
                return true;
            }
        }
        return false;
    }

    @Override
    public boolean removeIf(Predicate<? super Runnable> filter) {
        requireNonNull(filter, "filter is null");
        return tickets.removeIf(ticket -> filter.test(Ticket.taskOf(ticket)));
    }

    @Override
    public int drainTo(Collection<? super Runnable> sink) {
        return drainTo(sink, Integer.MAX_VALUE);
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    public int drainTo(Collection<? super Runnable> sink, int maxElements) {
        if (requireNonNull(sink, "sink is null") == this || sink == tickets) {
            throw new IllegalArgumentException("A queue cannot be drained into itself");
        }
        // Straight into the sink: if that throws, the tasks in a list of our own would be in neither place.
        return tickets.drainTo(new Unwrapping(sink), maxElements);
    }

    /** Promises no size, as workers empty the queue under a stream's feet. */
    @Override
    public Spliterator<Runnable> spliterator() {
        return Spliterators.spliterator(this, Spliterator.CONCURRENT | Spliterator.ORDERED);
    }

    @Override
    public Iterator<Runnable> iterator() {
        Iterator<Runnable> each = tickets.iterator();
        return new Iterator<>() {
            @Override
            public boolean hasNext() {
                return each.hasNext();
            }

            @Override
            public Runnable next() {
                return Ticket.taskOf(each.next());
            }

            @Override
            public void remove() {
                each.remove();
            }
        };
    }

    /** A sink that is given tickets and keeps their tasks. */
    private static final class Unwrapping extends AbstractCollection<Runnable> {
        private final Collection<? super Runnable> sink;

        Unwrapping(Collection<? super Runnable> sink) {
            this.sink = sink;
        }

        @Override
        public boolean add(Runnable ticket) {
            return sink.add(Ticket.taskOf(ticket));
        }

        @Override
        public int size() {
            return sink.size();
        }

        @Override
        public Iterator<Runnable> iterator() {
            throw new UnsupportedOperationException("A sink is only added to");
        }
    }
}
