package dev.poolcraft.shutdown;

import static dev.poolcraft.ctl.RunState.RUNNING;
import static dev.poolcraft.ctl.RunState.STOP;
import static dev.poolcraft.ctl.RunState.TERMINATED;
import static dev.poolcraft.testkit.Tasks.TASK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.poolcraft.race.Race;
import dev.poolcraft.race.RaceTest;
import dev.poolcraft.testkit.BlockingTask;
import dev.poolcraft.testkit.HelperThread;
import dev.poolcraft.testkit.scenario.GeneratedScenarios;
import dev.poolcraft.testkit.scenario.Scenarios;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

@Scenarios(layer = TerminationLayer.class, step = "06.6")
class Step06_06_CloseTest extends GeneratedScenarios {
    private final List<Runnable> discarded = new ArrayList<>();
    private int runs;

    @Test
    void closeRunsTheQueueAndWaitsForTheEnd() throws Exception {
        StagedPool pool = new StagedPool(RUNNING, () -> runs++);
        afterTest(pool::stopWorkers);
        BlockingTask running = blockingTask();
        pool.startWorker(running);
        running.awaitStarted();
        HelperThread<Boolean> closer = compute("closer", () -> {
            pool.termination.close(discarded::add);
            return Thread.interrupted();
        });
        closer.awaitBlocked();
        waitUntil("close has shut the pool down", () -> pool.ctl.state() != RUNNING);
        running.release();

        assertThat(closer.join())
                .as("a caller that nobody interrupted returns with its flag clear")
                .isFalse();
        pool.assertState(TERMINATED, "close returns only when the pool has terminated");
        assertThat(running.wasInterrupted())
                .as("close is orderly: it interrupts no task")
                .isFalse();
        assertThat(runs).as("close lets queued tasks run").isEqualTo(1);
        assertThat(discarded).as("an orderly close drops nothing").isEmpty();
    }

    @Test
    void closingTwiceIsHarmless() {
        StagedPool pool = new StagedPool(RUNNING);
        pool.onTerminated = () -> runs++;
        pool.termination.close(discarded::add);
        pool.termination.close(discarded::add);
        assertThat(runs)
                .as("a second close returns at once, and the pool has ended once")
                .isEqualTo(1);
    }

    @Test
    void theInterruptSurvivesADiscardThatThrows() {
        StagedPool pool = new StagedPool(RUNNING, TASK);
        Thread.currentThread().interrupt();
        Consumer<Runnable> failing = task -> {
            throw new IllegalStateException("thrown by discard");
        };
        assertThatThrownBy(
                        () -> pool.termination.close(failing),
                        "the queued task goes to discard, and what that throws reaches the caller")
                .hasMessage("thrown by discard");
        assertThat(Thread.interrupted())
                .as("the flag is set however close ends: its caller must learn of the interrupt")
                .isTrue();
    }

    @RaceTest(schedules = 300)
    void anInterruptMakesCloseHurryButNotLeave(Race race) {
        StagedPool pool = busyPool(race, TASK);
        race.endSetUp();
        race.mustFinish("An interrupted close sleeps until the pool terminates, and then returns");
        Thread closer = race.thread("closer", () -> {
            pool.termination.close(discarded::add);
            race.promise("close returns only when the pool has terminated", pool.isTerminated());
            race.promise("An interrupted close returns with the flag set", Thread.interrupted());
        });
        closer.interrupt();
        race.awaitQuiet();
        race.promise("An interrupt makes close stop the pool", pool.ctl.state() == STOP);
        race.promise("The queued task goes to discard, since nobody else will see it", discarded.equals(List.of(TASK)));
        pool.finish.release();
        race.awaitAll();
    }

    @RaceTest(preemptions = 0)
    void closeOutlastsATaskOfAnyLength(Race race) {
        StagedPool pool = busyPool(race);
        if (race.choose(2) == 1) {
            race.given("the pool was shut down already");
            pool.termination.shutdown();
        }
        race.endSetUp();
        race.thread("closer", () -> {
            pool.termination.close(discarded::add);
            race.promise("close returns only when the pool has terminated, even after years", pool.isTerminated());
        });
        race.awaitQuiet();
        race.advance(Duration.ofDays(10_000));
        race.awaitQuiet();
        race.promise("However long a task takes, close does not stop the pool", pool.ctl.state() != STOP);
        pool.finish.release();
        race.awaitAll();
    }

    private static StagedPool busyPool(Race race, Runnable... queued) {
        StagedPool pool = new StagedPool(RUNNING, queued);
        pool.startBusyWorker();
        race.awaitQuiet();
        return pool;
    }
}
