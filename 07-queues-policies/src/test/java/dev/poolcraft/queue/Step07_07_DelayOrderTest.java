package dev.poolcraft.queue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import dev.poolcraft.testkit.ConcurrencyFixture;
import dev.poolcraft.testkit.race.Race;
import dev.poolcraft.testkit.race.RaceTest;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Delayed;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class Step07_07_DelayOrderTest extends ConcurrencyFixture {

    private static List<Alarm> pollAll(List<Alarm> alarms) {
        DelayHeapQueue<Alarm> queue = new DelayHeapQueue<>(alarms);
        return alarms.stream().map(unused -> queue.poll()).toList();
    }

    @Test
    void theSoonestLeavesFirst() {
        List<Alarm> overdue =
                IntStream.of(-2, -5, -1, -6, -3, -4).mapToObj(Alarm::inHours).toList();
        assertThat(pollAll(overdue))
                .as("due elements leave in order of deadline")
                .containsExactlyElementsOf(overdue.stream().sorted().toList());
    }

    @Test
    void equalDeadlinesLeaveInOrderOfArrival() {
        long deadline = System.nanoTime() - 1;
        List<Alarm> tied = IntStream.range(0, 12)
                .mapToObj(i -> Alarm.at("#" + i, deadline))
                .toList();
        assertThat(pollAll(tied))
                .as("a heap shuffles ties unless told not to, and the clock gives many tasks the same deadline")
                .containsExactlyElementsOf(tied);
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
        Delayed dueNow = mock(Delayed.class, "the element");
        when(dueNow.getDelay(any())).thenReturn(0L);
        assertThat(new DelayHeapQueue<>(List.of(dueNow)).poll())
                .as("an element whose delay is exactly zero is due")
                .isSameAs(dueNow);
    }

    @RaceTest
    void twoConsumersCannotBothActOnOneDueElement(Race race) {
        Alarm dueNow = Alarm.inHours(0);
        DelayHeapQueue<Alarm> queue = new DelayHeapQueue<>(List.of(dueNow, Alarm.inHours(1)));
        List<Alarm> polled = new ArrayList<>();
        race.endSetUp();
        race.thread("rival", () -> polled.add(queue.poll()));
        polled.add(queue.poll());
        race.awaitAll();
        assertThat(polled)
                .as("one consumer gets the element that is due this instant, and the other gets nothing")
                .containsExactlyInAnyOrder(dueNow, null);
    }
}
