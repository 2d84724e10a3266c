package dev.poolcraft;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.internal.queues.AdaptiveSpin;
import dev.poolcraft.race.Race;
import dev.poolcraft.race.RaceTest;
import dev.poolcraft.testkit.ConcurrencyFixture;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

class SegmentQueueRaceTest extends ConcurrencyFixture {
    private final List<Integer> out = new ArrayList<>();

    /** Two looks are enough to take every path through a spin. */
    private final SegmentQueue<Integer> queue = new SegmentQueue<>(8, new AdaptiveSpin(2));

    private void startConsumer(Race race, String name) {
        race.thread(name, () -> out.add(queue.take()));
    }

    @RaceTest
    void noElementIsLeftBesideASleeper(Race race) throws Exception {
        race.mustFinish("Each element reaches a consumer, though neither comes back for more");
        startConsumer(race, "first");
        startConsumer(race, "second");
        queue.add(1);
        queue.add(2);
        race.awaitAll();
        assertThat(out).containsExactlyInAnyOrder(1, 2);
    }

    @RaceTest
    void consumersThatYieldAfterARefusalStillSleepAndAreWoken(Race race) throws Exception {
        queue.setCapacity(2);
        queue.addAll(List.of(0, 0));
        assertThat(queue.offer(0)).isFalse();
        queue.clear();
        race.mustFinish("Each element reaches a consumer");
        startConsumer(race, "first");
        startConsumer(race, "second");
        queue.add(1);
        race.awaitQuiet();
        queue.add(2);
        race.awaitAll();
        assertThat(out).containsExactly(1, 2);
    }

    @RaceTest
    void anInterruptedConsumerPassesItsWakeUpOn(Race race) throws Exception {
        startConsumer(race, "patient");
        race.awaitQuiet();
        Thread quitter = race.thread("quitter", () -> {
            try {
                out.add(queue.take());
            } catch (InterruptedException gaveUp) {
                race.step("gives up");
            }
        });
        race.awaitQuiet();
        race.endSetUp();
        race.thread("interrupter", quitter::interrupt);
        queue.add(1);
        race.awaitQuiet();
        race.promise("One of the two consumers gets the element", out.equals(List.of(1)));
    }

    @RaceTest
    void aConsumerThatTimesOutPassesItsWakeUpOn(Race race) throws Exception {
        startConsumer(race, "patient");
        race.awaitQuiet();
        race.letTimeoutsFireAnytime();
        race.thread("hasty", () -> out.add(queue.poll(1, SECONDS)));
        queue.add(1);
        race.awaitQuiet();
        race.promise("One of the two consumers gets the element", out.contains(1));
    }

    @RaceTest
    void twoProducersCannotShareTheLastPlace(Race race) throws Exception {
        queue.setCapacity(1);
        race.thread("first", () -> out.add(queue.offer(1) ? 1 : 0));
        race.thread("second", () -> out.add(queue.offer(2) ? 1 : 0));
        race.awaitAll();
        assertThat(out).containsExactlyInAnyOrder(0, 1);
    }

    @RaceTest
    void theBoundIsExactWhileTheHeadPassesAHole(Race race) throws Exception {
        queue.setCapacity(2);
        queue.addAll(List.of(1, 2));
        queue.remove(1);
        race.endSetUp();
        race.thread("consumer", () -> out.add(queue.poll()));
        race.promise("The room that a removal made can be used", queue.offer(3));
        boolean secondFits = queue.offer(4);
        race.promise("The bound is never passed", !(secondFits && queue.offer(5)));
        race.awaitAll();
        assertThat(out).containsExactly(2);
    }

    @RaceTest
    void anElementIsTakenOrRemovedButNotBoth(Race race) throws Exception {
        queue.addAll(List.of(1, 2));
        race.endSetUp();
        race.thread("consumer", () -> out.add(queue.poll()));
        race.thread("remover", () -> out.add(queue.remove(1) ? 1 : null));
        race.awaitAll();
        queue.drainTo(out);
        assertThat(out).filteredOn(Objects::nonNull).containsExactlyInAnyOrder(1, 2);
    }

    @RaceTest
    void orderHoldsAcrossTheEndOfASegment(Race race) throws Exception {
        for (int i = 0; i < 63; i++) {
            queue.add(i);
            queue.poll();
        }
        race.endSetUp();
        race.thread("producer", () -> queue.addAll(List.of(1, 2)));
        race.thread("other producer", () -> queue.add(9));
        for (int i = 0; i < 3; i++) {
            out.add(queue.take());
        }
        assertThat(out).containsExactlyInAnyOrder(1, 2, 9).containsSubsequence(1, 2);
    }

    @RaceTest
    void everyWaitingProducerGetsTheRoomThatWasMade(Race race) throws Exception {
        queue.setCapacity(2);
        queue.addAll(List.of(1, 2));
        race.endSetUp();
        race.mustFinish("Both producers get in");
        race.thread("first", () -> queue.put(3));
        race.thread("second", () -> queue.put(4));
        queue.drainTo(out, 2);
        race.awaitAll();
        assertThat(queue).containsExactlyInAnyOrder(3, 4);
    }

    @RaceTest
    void aWokenConsumerGoesToWorkAtOnceHoweverQuickTheOthersWere(Race race) throws Exception {
        startConsumer(race, "idle");
        race.awaitQuiet();
        race.endSetUp();
        queue.add(1);
        queue.poll();
        queue.add(2);
        race.awaitQuiet();
        race.promise("No element waits beside an idle consumer", out.size() == 1);
    }
}
