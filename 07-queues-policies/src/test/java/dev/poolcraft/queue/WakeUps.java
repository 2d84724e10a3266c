package dev.poolcraft.queue;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.poolcraft.race.Race;
import dev.poolcraft.race.ScenarioCode;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;

/** Races in which a bounded queue could leave a thread asleep too long, however it does its signalling. */
@ScenarioCode
final class WakeUps {
    private WakeUps() {}

    /** The queue is empty, and holds two. */
    static void twoFreeSlotsWakeTwoProducers(Race race, BlockingQueue<String> queue) {
        queue.addAll(List.of("a", "b"));
        race.thread("producer-1", () -> queue.put("c"));
        race.thread("producer-2", () -> queue.put("d"));
        race.awaitQuiet();
        race.endSetUp();
        queue.poll();
        queue.poll();
        race.awaitQuiet();
        race.promise("No producer sleeps while there is room", queue.size() == 2);
    }

    /** The queue is empty. */
    static void aConsumerIsWokenAtItsDeadline(Race race, BlockingQueue<String> queue) {
        race.thread("hurried", () -> queue.poll(10, SECONDS));
        race.awaitQuiet();
        race.thread("patient", queue::take);
        race.awaitQuiet();
        race.endSetUp();
        queue.add("a");
        race.advance(Duration.ofSeconds(10));
        race.awaitQuiet();
        race.promise("No consumer sleeps while there is an element", queue.isEmpty());
    }
}
