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
    static void twoElementsWakeTwoConsumers(Race race, BlockingQueue<String> queue) {
        race.thread("consumer-1", queue::take);
        race.thread("consumer-2", queue::take);
        race.awaitQuiet();
        race.endSetUp();
        queue.add("a");
        queue.add("b");
        race.awaitQuiet();
        race.promise("No consumer sleeps while there is an element", queue.isEmpty());
    }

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

    /** The queue is empty. */
    static void aConsumerIsWokenAndFindsNothing(Race race, BlockingQueue<String> queue) {
        race.thread("consumer", () -> expectEndAfterTenSeconds(race, queue.poll(10, SECONDS) != null));
        race.awaitQuiet();
        race.advance(Duration.ofSeconds(6));
        queue.add("a");
        queue.poll();
        race.awaitAll();
    }

    static void expectEndAfterTenSeconds(Race race, boolean succeeded) {
        long seconds = race.elapsed().toSeconds();
        race.promise("A wait does not give up before its time", succeeded || seconds >= 10);
        race.promise("A 10 s wait ends after 10 s in all, or a surplus worker might never expire", seconds <= 10);
    }
}
