package dev.poolcraft.queue;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import dev.poolcraft.testkit.HelperThread;
import dev.poolcraft.testkit.scenario.GeneratedScenarios;
import dev.poolcraft.testkit.scenario.Scenarios;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Delayed;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

@Scenarios(layer = DelayLayer.class, step = "07.7")
class Step07_07_DelayOrderTest extends GeneratedScenarios {
    /** An element whose delay stands still, and which compares by subtraction. */
    private record DueIn(int nanos) implements Delayed {
        @Override
        public long getDelay(TimeUnit unit) {
            return unit.convert(nanos, NANOSECONDS);
        }

        @Override
        public int compareTo(Delayed other) {
            return nanos - ((DueIn) other).nanos;
        }
    }

    private static <E extends Delayed> List<E> pollAll(List<E> elements) {
        DelayHeapQueue<E> queue = new DelayHeapQueue<>(elements);
        return elements.stream().map(unused -> queue.poll()).toList();
    }

    @Test
    void theSoonestLeavesFirst() {
        List<DueIn> overdue =
                IntStream.of(-20, -50, -10, -60, -30, -40).mapToObj(DueIn::new).toList();
        assertThat(pollAll(overdue))
                .as("due elements leave in the order of compareTo, which may return any number, not just -1 and 1")
                .containsExactlyElementsOf(overdue.stream().sorted().toList());
    }

    @Test
    void equalDeadlinesLeaveInOrderOfArrival() {
        long deadline = System.nanoTime() - 1;
        List<Alarm> alarms = new ArrayList<>();
        for (int i = 0; i < 12; i++) {
            // Two deadlines in turn: while elements arrive in order, the heap moves nothing and so shuffles nothing.
            alarms.add(Alarm.at("#" + i, deadline - i % 2));
        }
        assertThat(pollAll(alarms))
                .as("a heap shuffles ties unless told not to, and the clock gives many tasks the same deadline")
                .containsExactlyElementsOf(alarms.stream().sorted().toList());
    }

    @Test
    void whatIsNotDueStaysQueued() {
        DelayHeapQueue<Alarm> queue = new DelayHeapQueue<>(List.of(Alarm.inHours(1)));
        assertThat(queue.poll())
                .as("poll holds back what is not due: this alone makes a pool a scheduler")
                .isNull();
        assertThat(queue.size()).as("the element is in the queue all the while").isOne();
        assertThat(new DelayHeapQueue<Alarm>().poll())
                .as("an empty queue has nothing due")
                .isNull();
    }

    @Test
    void aDelayOfZeroIsDue() {
        DueIn dueNow = new DueIn(0);
        assertThat(new DelayHeapQueue<>(List.of(dueNow)).poll())
                .as("an element whose delay is exactly zero is due")
                .isSameAs(dueNow);
    }

    @Test
    void aDelayOfOneNanosecondIsNotDue() {
        assertThat(new DelayHeapQueue<>(List.of(new DueIn(1))).poll())
                .as("read the delay in nanoseconds: a coarser unit rounds it down to zero, and the task runs early")
                .isNull();
    }

    @Test
    void theOrderIsThatOfCompareTo() {
        // Its delay shrinks with every look, as on a real clock, so that two delays cannot be compared.
        record Ticking(int rank, AtomicLong clock) implements Delayed {
            @Override
            public long getDelay(TimeUnit unit) {
                return unit.convert(rank - clock.addAndGet(10), NANOSECONDS);
            }

            @Override
            public int compareTo(Delayed other) {
                return Integer.compare(rank, ((Ticking) other).rank);
            }
        }
        AtomicLong clock = new AtomicLong();

        assertThat(pollAll(Stream.of(3, 1, 4, 2)
                        .map(rank -> new Ticking(rank, clock))
                        .toList()))
                .as("compare with compareTo: the clock moves between two calls of getDelay")
                .extracting(Ticking::rank)
                .containsExactly(1, 2, 3, 4);
    }

    @Test
    void theLockIsFreedEvenIfAnElementThrows() throws Exception {
        Delayed broken = mock(Delayed.class);
        DelayHeapQueue<Delayed> queue = new DelayHeapQueue<>(List.of(broken));
        when(broken.getDelay(any())).thenThrow(new IllegalStateException("thrown by a user's element"));
        Throwable unused = catchThrowable(queue::poll);

        HelperThread<Integer> reader = compute("reader", queue::size);

        waitUntil(
                "another thread has got the lock (unlock in a finally)",
                () -> !reader.thread().isAlive());
        assertThat(reader.join()).as("the element is still queued").isOne();
    }
}
