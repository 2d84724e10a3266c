package dev.poolcraft.executor;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.poolcraft.race.Race;
import dev.poolcraft.race.RaceTest;
import dev.poolcraft.testkit.HelperThread;
import dev.poolcraft.testkit.scenario.GeneratedScenarios;
import dev.poolcraft.testkit.scenario.Scenarios;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code get} sleeps until the future ends, the time is up or the thread is interrupted, and no longer. */
@Scenarios(layer = FutureLayer.class, step = "01.5")
class Step01_05_WaitingTest extends GeneratedScenarios {
    private final TaskFuture<String> future = new TaskFuture<>(() -> "answer");

    @Test
    void everyWaiterWakesWhenTheFutureEnds() throws Exception {
        HelperThread<String> first = compute("first waiter", future::get).awaitBlocked();
        HelperThread<String> second = compute("second waiter", future::get).awaitBlocked();

        future.run();

        waitUntil(
                "a waiter has woken (wakeWaiters is called only if they wait in the room from openRoom)",
                () -> !first.thread().isAlive() || !second.thread().isAlive());
        waitUntil(
                "the other waiter has woken too (signal wakes one thread, and signalAll every one)",
                () -> !first.thread().isAlive() && !second.thread().isAlive());
        assertThat(first.join()).isEqualTo("answer");
        assertThat(second.join()).isEqualTo("answer");
    }

    @Test
    void anInterruptEndsTheWaitButNotTheFuture() throws Exception {
        assertInterruptEnds(future::get, "get should throw at an interrupt, or a waiting thread can never be stopped");

        future.run();
        assertThat(future.get())
                .as("one waiter giving up should change nothing for the others")
                .isEqualTo("answer");
    }

    @Test
    void anInterruptThatCameBeforeTheWaitEndsIt() {
        Thread.currentThread().interrupt();

        assertThatThrownBy(future::get, "get should throw if the flag is set already")
                .isInstanceOf(InterruptedException.class);
        assertThat(Thread.interrupted())
                .as("whoever throws InterruptedException clears the flag")
                .isFalse();
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 0, -1, Long.MIN_VALUE})
    void aTimedGetGivesUpAndLeavesTheFutureUsable(long millis) throws Exception {
        assertThatThrownBy(
                        () -> future.get(millis, MILLISECONDS),
                        "nobody runs the future, so get(%d ms) should time out",
                        millis)
                .isInstanceOf(TimeoutException.class);

        // If the test is stuck here, the waiter left without releasing the lock.
        start("runner", future::run).join();
        assertThat(future.get()).isEqualTo("answer");
    }

    @RaceTest
    void theWakeUpIsNeverLost(Race race) {
        List<String> results = new ArrayList<>();
        race.endSetUp();

        race.thread("waiter", () -> results.add(future.get()));
        race.thread("runner", () -> future.set("answer"));
        race.awaitQuiet();

        race.promise("A waiter has the result as soon as the future ends", results.equals(List.of("answer")));
    }

    @RaceTest(preemptions = 1)
    void aWaiterThatWakesLateStillGetsTheResult(Race race) {
        race.thread(
                "waiter",
                () -> race.promise(
                        "If the future ended in time, get returns its result, however late the waiter wakes",
                        catchThrowable(() -> future.get(10, SECONDS)) == null));
        race.awaitQuiet();
        race.endSetUp();

        future.set("answer");
        race.advance(Duration.ofSeconds(20));
        race.awaitAll();
    }

    @RaceTest(preemptions = 0)
    void theLongestTimeoutDoesNotOverflow(Race race) {
        race.thread(
                "waiter",
                () -> race.promise(
                        "get(Long.MAX_VALUE days) waits for the result",
                        catchThrowable(() -> future.get(Long.MAX_VALUE, DAYS)) == null));
        race.awaitQuiet();
        future.set("answer");
        race.awaitAll();
    }

    @RaceTest(preemptions = 1)
    void waitersThatArriveTogetherAllWake(Race race) {
        List<String> results = Collections.synchronizedList(new ArrayList<>());
        race.endSetUp();

        race.thread("waiter", () -> results.add(future.get()));
        race.thread("timed waiter", () -> results.add(future.get(1, HOURS)));
        race.awaitQuiet();
        race.promise("get() does not return before the future ends", results.isEmpty());
        future.set("answer");
        race.awaitQuiet();

        race.promise("Every waiter is woken, not left to a time-out", results.equals(List.of("answer", "answer")));
    }
}
