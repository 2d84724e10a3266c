package dev.poolcraft.queue;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.race.Race;
import dev.poolcraft.race.RaceTest;
import dev.poolcraft.testkit.scenario.GeneratedScenarios;
import dev.poolcraft.testkit.scenario.Scenarios;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

@Scenarios(layer = HandoffLayer.class, step = "07.6")
class Step07_06_GivingUpTest extends GeneratedScenarios {
    private final HandoffQueue<String> queue = new HandoffQueue<>();

    @Test
    void aWaiterWhoseTimeRanOutHasLeftTheLine() throws Exception {
        assertThat(queue.poll(1, MILLISECONDS))
                .as("poll gives up when no producer comes")
                .isNull();
        assertThat(queue.offer("a"))
                .as("a task must not be handed to a worker that has gone")
                .isFalse();
        assertThat(queue.offer("b", 1, MILLISECONDS))
                .as("offer gives up when no consumer comes")
                .isFalse();
        assertThat(queue.poll())
                .as("an element whose offer failed is not delivered")
                .isNull();
    }

    @Test
    void anInterruptedWaiterThrowsAndHasLeftTheLine() throws Exception {
        assertInterruptEnds(queue::take, "an interrupt ends take");

        assertThat(queue.offer("a"))
                .as("a task must not be handed to a worker that has gone")
                .isFalse();
    }

    @RaceTest
    void bothSidesAgreeOnAnOfferThatRacesTheTimeOut(Race race) {
        List<String> received = new ArrayList<>();
        race.thread("consumer", () -> received.add(queue.poll(1, SECONDS)));
        race.awaitQuiet();
        race.endSetUp();
        race.advance(Duration.ofSeconds(1));
        boolean accepted = queue.offer("task");
        race.awaitAll();
        race.promise("A task is received exactly if its offer succeeded", accepted == received.contains("task"));
    }

    @RaceTest
    void anOfferThatRacesAnInterruptLosesNeither(Race race) {
        List<String> received = new ArrayList<>();
        Thread consumer = race.thread("consumer", () -> {
            try {
                received.add(queue.take());
                race.promise("If the exchange stands, the interrupt stays pending", Thread.interrupted());
            } catch (InterruptedException gaveUp) {
                race.step("gives up");
            }
        });
        race.awaitQuiet();
        race.endSetUp();
        consumer.interrupt();
        boolean accepted = queue.offer("task");
        race.awaitAll();
        race.promise("A task is received exactly if its offer succeeded", accepted == received.contains("task"));
    }

    /** The waiter that gives up stands between two others, and an offer races it. */
    @RaceTest
    void aTimeOutCostsNobodyElseTheirPlace(Race race) {
        race.thread("patient-1", queue::take);
        race.awaitQuiet();
        Thread leaver = race.thread("hurried", () -> queue.poll(1, SECONDS));
        race.awaitQuiet();
        race.thread("patient-2", queue::take);
        race.awaitQuiet();
        race.endSetUp();
        race.mustFinish("The other waiters stay in the line: giveUp removes only itself, and only if it is unmatched");
        race.advance(Duration.ofSeconds(1));
        queue.offer("a");
        queue.offer("b");
        race.await(leaver);
        queue.offer("c");
        race.awaitAll();
    }
}
