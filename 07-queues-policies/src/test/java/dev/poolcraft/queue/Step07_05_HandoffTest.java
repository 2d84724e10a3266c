package dev.poolcraft.queue;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.queue.internal.Waiter;
import dev.poolcraft.race.Race;
import dev.poolcraft.race.RaceTest;
import dev.poolcraft.testkit.HelperThread;
import dev.poolcraft.testkit.scenario.GeneratedScenarios;
import dev.poolcraft.testkit.scenario.Scenarios;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Scenarios(layer = HandoffLayer.class, step = "07.5")
class Step07_05_HandoffTest extends GeneratedScenarios {
    private final HandoffQueue<String> queue = new HandoffQueue<>();

    @Test
    void withNobodyWaitingNothingChangesHands() {
        assertThat(queue.offer("a"))
                .as("offer fails without a waiting consumer: that makes a cached pool start a thread")
                .isFalse();
        assertThat(queue.poll()).as("an element that was refused is not kept").isNull();
    }

    @Test
    void onlyAProducerCanServeAConsumer() throws Exception {
        HelperThread<String> consumer = compute("consumer", queue::take).awaitBlocked();
        assertThat(queue.poll())
                .as("two consumers have nothing to give each other")
                .isNull();
        assertThat(queue.offer("a")).as("offer succeeds when a consumer waits").isTrue();
        assertThat(queue.offer("b"))
                .as("a consumer is served once, or the second task is lost")
                .isFalse();
        assertThat(consumer.join()).as("the consumer gets the element").isEqualTo("a");
    }

    @Test
    void onlyAConsumerCanServeAProducer() throws Exception {
        HelperThread<Void> producer = start("producer", () -> queue.put("a")).awaitBlocked();
        assertThat(queue.offer("b"))
                .as("a waiting producer cannot take another's element")
                .isFalse();
        assertThat(queue.poll()).as("poll gets a waiting producer's element").isEqualTo("a");
        producer.join();
    }

    @ParameterizedTest
    @CsvSource({
        "false, 321, an unfair queue uses the latest idle worker so that the others can reach their keep-alive",
        "true, 123, a fair queue serves waiters in order of arrival so that none starves"
    })
    void fairnessDecidesWhichWaiterIsServedFirst(boolean fair, String order, String why) throws Exception {
        HandoffQueue<String> line = new HandoffQueue<>(fair);
        for (String number : List.of("1", "2", "3")) {
            start("producer-" + number, () -> line.put(number)).awaitBlocked();
        }

        assertThat(line.take() + line.take() + line.take()).as(why).isEqualTo(order);
    }

    @RaceTest
    void aPairThatArrivesTogetherMeets(Race race) throws Exception {
        race.mustFinish("A producer and a consumer never both wait");
        race.thread("producer", () -> queue.put("a"));
        race.promise("The consumer gets the producer's element", "a".equals(queue.take()));
        race.awaitAll();
    }

    /** The next step relies on this: a waiter that gives up must find itself either in the line or matched. */
    @RaceTest
    void leavingTheLineAndBeingMatchedAreOneStep(Race race) {
        race.thread("consumer", queue::take);
        race.awaitQuiet();
        queue.poll(); // Finds no partner, but passes through the lock, after which we may read the line.
        Waiter<String> consumer = queue.line.first();
        race.endSetUp();
        race.thread("producer", () -> queue.offer("a"));
        queue.offer("b");
        race.promise("A waiter that has left the line is matched before the lock is free", consumer.isMatched());
        race.awaitAll();
    }
}
