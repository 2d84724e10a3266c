package dev.poolcraft.queue;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.poolcraft.race.Race;
import dev.poolcraft.race.RaceTest;
import dev.poolcraft.testkit.scenario.GeneratedScenarios;
import dev.poolcraft.testkit.scenario.Scenarios;
import java.time.Duration;
import java.util.List;
import java.util.Set;

/** The clock of a race test is virtual, so these hours pass at once. */
@Scenarios(layer = DelayLayer.class, step = "07.8")
class Step07_08_LeaderTest extends GeneratedScenarios {
    private final DelayHeapQueue<Alarm> queue = new DelayHeapQueue<>();

    private void takeOnTime(Race race) throws InterruptedException {
        Alarm alarm = queue.take();
        long minutesLate = -alarm.getDelay(MINUTES);
        race.promise("No element is taken before it is due", alarm.getDelay(SECONDS) <= 0);
        race.promise(
                "An element is taken when it is due: some waiter must lead, with its sleep timed for that element",
                minutesLate == 0);
    }

    private Thread waitingConsumer(Race race, String name, Race.Action action) {
        Thread consumer = race.thread(name, action);
        race.awaitQuiet();
        return consumer;
    }

    @RaceTest
    void aConsumerWaitsForAnElementAndThenForItsDeadline(Race race) {
        race.mustFinish("A waiting consumer notices a new element");
        race.thread("consumer", () -> {
            takeOnTime(race);
            takeOnTime(race);
        });
        queue.add(Alarm.inHours(1));
        queue.add(Alarm.inHours(2));
        race.awaitAll();
    }

    @RaceTest
    void anEarlierElementCutsTheLeadersSleepShort(Race race) {
        waitingConsumer(race, "consumer-1", () -> takeOnTime(race));
        waitingConsumer(race, "consumer-2", () -> takeOnTime(race));
        race.endSetUp();
        race.mustFinish("Each element is taken");
        queue.add(Alarm.inHours(5));
        queue.add(Alarm.inHours(1));
        race.awaitAll();
    }

    @RaceTest
    void aLeaderThatIsInterruptedHandsOver(Race race) {
        queue.add(Alarm.inHours(1));
        Thread leader = waitingConsumer(
                race,
                "leader",
                () -> race.promise(
                        "An interrupt ends take", catchThrowable(queue::take) instanceof InterruptedException));
        waitingConsumer(race, "follower", () -> takeOnTime(race));
        race.endSetUp();
        race.mustFinish("When the leader leaves, however it leaves, a follower takes over");
        leader.interrupt();
        race.awaitAll();
    }

    @RaceTest
    void aTimedPollKeepsToItsOwnLimit(Race race) {
        queue.add(Alarm.inHours(5));
        race.mustFinish("A consumer that gives up leaves someone waiting for the element");
        race.thread("patient", () -> takeOnTime(race));
        race.thread("hurried", () -> {
            Alarm polled = queue.poll(1, HOURS);
            race.promise(
                    "A one-hour poll ends after one hour: no wait outlasts nanosLeft, and each is taken off it",
                    race.elapsed().toHours() == 1);
            race.promise("poll returns nothing that is not due", polled == null);
        });
        race.awaitAll();
    }

    @RaceTest
    void timeSpentLeadingCountsAgainstTheLimit(Race race) {
        Alarm cancelled = Alarm.inHours(2);
        queue.add(cancelled);
        waitingConsumer(race, "consumer", () -> queue.poll(3, HOURS));
        queue.remove(cancelled);
        race.awaitAll();
        race.promise(
                "A three-hour poll ends after three hours in all: the time spent leading is taken off nanosLeft",
                race.elapsed().toHours() == 3);
    }

    @RaceTest(preemptions = 0)
    void aDeadlineDoesNotWakeEveryWaiter(Race race) {
        Alarm second = Alarm.inHours(2);
        queue.addAll(List.of(Alarm.inHours(1), second));
        for (int i = 1; i <= 4; i++) {
            waitingConsumer(race, "consumer-" + i, queue::take);
        }
        race.endSetUp();
        second.askedBy().clear();
        race.advance(Duration.ofHours(1));
        race.awaitQuiet();
        race.promise(
                "Besides the leader, a deadline wakes only its successor",
                Set.copyOf(second.askedBy()).size() <= 1);
    }

    @RaceTest(preemptions = 0)
    void aDeposedLeaderLeavesItsSuccessorAlone(Race race) {
        for (int i = 1; i <= 4; i++) {
            waitingConsumer(race, "consumer-" + i, queue::take);
        }
        Alarm cancelled = Alarm.inHours(1);
        Alarm last = Alarm.inHours(3);
        queue.add(cancelled);
        race.awaitQuiet();
        queue.remove(cancelled);
        queue.addAll(List.of(Alarm.inHours(2), last));
        race.awaitQuiet();
        race.endSetUp();
        for (int hour = 1; hour <= 2; hour++) {
            race.advance(Duration.ofHours(1));
            race.awaitQuiet();
        }
        race.promise(
                "There is one leader at a time, even after a deposed one has woken",
                Set.copyOf(last.askedBy()).size() <= 1);
    }
}
