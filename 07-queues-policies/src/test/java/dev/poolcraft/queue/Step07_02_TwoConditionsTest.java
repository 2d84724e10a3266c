package dev.poolcraft.queue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.poolcraft.race.Race;
import dev.poolcraft.race.RaceTest;
import dev.poolcraft.testkit.scenario.GeneratedScenarios;
import dev.poolcraft.testkit.scenario.Scenarios;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

@Scenarios(layer = BoundedQueueLayer.class, step = "07.2")
class Step07_02_TwoConditionsTest extends GeneratedScenarios {
    private final ArrayQueue<String> queue = new ArrayQueue<>(1);

    @Test
    void withRoomAndAnElementNobodyWaits() throws Exception {
        queue.put("a");
        assertThat(queue.offer("b"))
                .as("offer fails on a full queue: that is what makes a pool grow")
                .isFalse();
        assertThat(queue.take()).as("take returns what was put").isEqualTo("a");
    }

    @Test
    void nullIsRefused() {
        assertThatThrownBy(() -> queue.put(null), "put(null) throws, because poll uses null to mean empty")
                .isInstanceOf(NullPointerException.class);
    }

    @Test
    void anInterruptEndsTheWaitAndFreesTheLock() throws Exception {
        assertInterruptEnds(queue::take, "an interrupt ends take: it is how shutdown reaches an idle worker");

        queue.add("a");
        assertInterruptEnds(() -> queue.put("b"), "an interrupt ends put");
        assertThat(queue).as("an interrupted put adds nothing").containsExactly("a");
    }

    @Test
    void aPendingInterruptIsNoticedEvenWithoutAWait() {
        Thread.currentThread().interrupt();
        assertThatThrownBy(
                        () -> queue.put("a"),
                        "put throws InterruptedException if interrupted on entry, even when there is room")
                .isInstanceOf(InterruptedException.class);
        queue.add("a");
        Thread.currentThread().interrupt();
        assertThatThrownBy(
                        queue::take,
                        "take throws InterruptedException if interrupted on entry, even when there is an element")
                .isInstanceOf(InterruptedException.class);
    }

    /** Catches an overwrite in the producer that makes it, before a consumer trips over the damage. */
    private void watchTheCapacity(Race race) {
        race.invariant(
                "The queue never holds more than its capacity: put looks for room again after every wake-up",
                () -> queue.size() <= 1);
    }

    @RaceTest
    void eachConsumerGetsItsOwnElement(Race race) throws Exception {
        List<String> taken = Collections.synchronizedList(new ArrayList<>());
        watchTheCapacity(race);
        race.mustFinish("A waiting consumer is woken by an element, and a waiting producer by room");
        race.thread("consumer-1", () -> taken.add(queue.take()));
        race.thread("consumer-2", () -> taken.add(queue.take()));
        queue.put("a");
        queue.put("b");
        race.awaitAll();
        assertThat(taken).as("each element is taken exactly once").containsExactlyInAnyOrder("a", "b");
    }

    @RaceTest
    void twoFreeSlotsWakeTwoProducers(Race race) {
        WakeUps.twoFreeSlotsWakeTwoProducers(race, new ArrayQueue<>(2));
    }
}
