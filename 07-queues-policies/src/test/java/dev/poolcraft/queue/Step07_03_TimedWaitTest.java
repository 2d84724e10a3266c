package dev.poolcraft.queue;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.poolcraft.race.Race;
import dev.poolcraft.race.RaceTest;
import dev.poolcraft.testkit.scenario.GeneratedScenarios;
import dev.poolcraft.testkit.scenario.Scenarios;
import java.time.Duration;
import org.junit.jupiter.api.Test;

@Scenarios(layer = BoundedQueueLayer.class, step = "07.3")
class Step07_03_TimedWaitTest extends GeneratedScenarios {
    private final ArrayQueue<String> queue = new ArrayQueue<>(1);

    @Test
    void aLimitOfZeroOrLessMeansTryOnce() throws Exception {
        assertThat(queue.poll(Long.MIN_VALUE, DAYS))
                .as("with no time and no element, poll gives up")
                .isNull();
        assertThat(queue.offer("a", 0, DAYS))
                .as("with no time but room, offer succeeds")
                .isTrue();
        assertThat(queue.offer("b", Long.MIN_VALUE, DAYS))
                .as("with no time and no room, offer gives up")
                .isFalse();
        assertThat(queue.poll(0, DAYS))
                .as("poll looks before it gives up, or a worker with no keep-alive would get no task")
                .isEqualTo("a");
    }

    @Test
    void nullIsRefusedAndAnInterruptIsNoticed() {
        assertThatThrownBy(() -> queue.offer(null, 0, DAYS), "null is refused, as in put")
                .isInstanceOf(NullPointerException.class);
        Thread.currentThread().interrupt();
        assertThatThrownBy(() -> queue.poll(0, DAYS), "poll notices an interrupt on entry")
                .isInstanceOf(InterruptedException.class);
        Thread.currentThread().interrupt();
        assertThatThrownBy(() -> queue.offer("a", 0, DAYS), "offer notices an interrupt on entry")
                .isInstanceOf(InterruptedException.class);
    }

    @RaceTest
    void theWaitEndsAsSoonAsItCanEvenWithAnExtremeLimit(Race race) throws Exception {
        race.thread("producer", () -> {
            race.promise("offer succeeds if there is room", queue.offer("a", Long.MAX_VALUE, DAYS));
            race.promise("offer waits for room while it has time", queue.offer("b", Long.MAX_VALUE, DAYS));
        });
        race.promise("poll waits for an element while it has time", "a".equals(queue.poll(Long.MAX_VALUE, DAYS)));
        race.awaitAll();
        race.promise(
                "A waiter is woken at once, not by its time running out",
                race.elapsed().isZero());
    }

    @RaceTest(preemptions = 0)
    void aLimitBelowAMillisecondIsNotRoundedAway(Race race) throws Exception {
        queue.poll(500, MICROSECONDS);
        Duration polled = race.elapsed();
        race.promise("poll waits for its whole limit: count it in nanoseconds", polled.toNanos() >= 500_000);
        queue.add("a");
        queue.offer("b", 500, MICROSECONDS);
        Duration offered = race.elapsed().minus(polled);
        race.promise("offer waits for its whole limit: count it in nanoseconds", offered.toNanos() >= 500_000);
    }

    @RaceTest
    void aConsumerThatIsWokenAndFindsNothingKeepsItsDeadline(Race race) {
        race.thread("consumer", () -> {
            boolean gotOne = queue.poll(10, SECONDS) != null;
            long seconds = race.elapsed().toSeconds();
            race.promise("A wait does not give up before its time", gotOne || seconds >= 10);
            race.promise("A 10 s wait ends after 10 s in all, or a surplus worker might never expire", seconds <= 10);
        });
        race.awaitQuiet();
        race.advance(Duration.ofSeconds(6));
        queue.add("a");
        queue.poll();
        race.awaitAll();
    }

    @RaceTest
    void aConsumerThatIsWokenAtItsDeadlineDoesNotWasteTheSignal(Race race) {
        WakeUps.aConsumerIsWokenAtItsDeadline(race, queue);
    }
}
