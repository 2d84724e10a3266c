package dev.poolcraft.queue;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.poolcraft.race.Race;
import dev.poolcraft.race.RaceTest;
import dev.poolcraft.testkit.scenario.GeneratedScenarios;
import dev.poolcraft.testkit.scenario.Scenarios;
import java.util.List;
import org.junit.jupiter.api.Test;

@Scenarios(layer = BoundedQueueLayer.class, step = "07.4")
class Step07_04_CascadeTest extends GeneratedScenarios {
    private final LinkedQueue<String> queue = new LinkedQueue<>(2);

    @Test
    void elementsAreCountedInAndOut() {
        queue.add("a");
        queue.add("b");
        assertThat(queue.offer("c"))
                .as("the count is all that enforces the bound")
                .isFalse();
        assertThat(queue.poll()).as("the oldest element leaves first").isEqualTo("a");
        assertThat(queue.size()).as("two in and one out leaves one").isOne();
    }

    @RaceTest
    void theCountSurvivesBothEndsChangingAtOnce(Race race) {
        queue.add("a");
        race.endSetUp();
        race.thread("producer", () -> queue.add("b"));
        race.thread("consumer", queue::poll);
        race.awaitAll();
        race.promise("The two sides share no lock, yet neither's change to the count is lost", queue.size() == 1);
    }

    @RaceTest
    void aCountedElementIsAlreadyLinked(Race race) {
        race.thread("producer", () -> queue.add("a"));
        race.promise(
                "A consumer that sees the count rise finds the element",
                queue.isEmpty() || catchThrowable(queue::poll) == null);
    }

    @RaceTest
    void theFirstElementWakesAConsumer(Race race) {
        race.thread("consumer", queue::take);
        queue.add("a");
        race.awaitQuiet();
        race.promise("No consumer sleeps while an element waits", queue.isEmpty());
    }

    @RaceTest
    void twoElementsWakeTwoConsumers(Race race) {
        race.thread("consumer-1", queue::take);
        race.thread("consumer-2", queue::take);
        race.awaitQuiet();
        race.endSetUp();
        queue.add("a");
        queue.add("b");
        race.awaitQuiet();
        race.promise("No consumer sleeps while there is an element", queue.isEmpty());
    }

    @RaceTest
    void ofTwoProducersAtLeastOneWakesTheConsumer(Race race) {
        race.thread("consumer", queue::take);
        race.awaitQuiet();
        race.endSetUp();
        race.thread("producer", () -> queue.add("a"));
        queue.add("b");
        race.awaitQuiet();
        race.promise("No consumer sleeps while an element waits", queue.size() == 1);
    }

    @RaceTest
    void twoFreeSlotsWakeTwoProducers(Race race) {
        WakeUps.twoFreeSlotsWakeTwoProducers(race, queue);
    }

    @RaceTest
    void neitherSideHoldsItsLockWhileItTakesTheOthers(Race race) {
        queue.addAll(List.of("a", "b"));
        race.endSetUp();
        race.mustFinish("A consumer and a thread that takes both locks do not deadlock");
        race.thread("consumer", queue::poll);
        race.thread("remover", () -> queue.remove("b"));
        race.awaitAll();
    }

    @RaceTest
    void aConsumerThatIsWokenAtItsDeadlineDoesNotWasteTheSignal(Race race) {
        WakeUps.aConsumerIsWokenAtItsDeadline(race, new LinkedQueue<>(1));
    }

    @Test
    void aLimitOfZeroOrLessMeansNoWait() throws Exception {
        assertThat(queue.poll(0, SECONDS)).as("with no time, poll gives up").isNull();
        assertThat(queue.poll(Long.MIN_VALUE, SECONDS))
                .as("with a negative limit, poll gives up too")
                .isNull();
    }
}
