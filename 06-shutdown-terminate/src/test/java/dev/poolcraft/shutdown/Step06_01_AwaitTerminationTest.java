package dev.poolcraft.shutdown;

import static dev.poolcraft.ctl.RunState.RUNNING;
import static dev.poolcraft.ctl.RunState.SHUTDOWN;
import static dev.poolcraft.ctl.RunState.STOP;
import static dev.poolcraft.ctl.RunState.TERMINATED;
import static dev.poolcraft.ctl.RunState.TIDYING;
import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.ctl.RunState;
import dev.poolcraft.executor.internal.Deadline;
import dev.poolcraft.race.Race;
import dev.poolcraft.race.RaceTest;
import dev.poolcraft.testkit.scenario.GeneratedScenarios;
import dev.poolcraft.testkit.scenario.Scenarios;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

@Scenarios(layer = TerminationLayer.class, step = "06.1")
class Step06_01_AwaitTerminationTest extends GeneratedScenarios {
    private final StagedPool pool = new StagedPool(TIDYING);
    private final List<String> woken = Collections.synchronizedList(new ArrayList<>());

    @Test
    void announcingMovesToTerminated() throws Exception {
        pool.termination.announceTermination();
        pool.assertState(TERMINATED, "the announcement moves the pool from TIDYING to its last state");
        pool.assertMainLockIsFree("the main lock is free again, or no waiter could return");
        assertThat(pool.termination.awaitTermination(Deadline.after(0, SECONDS)))
                .as("a terminated pool answers true at once, even with no time to wait")
                .isTrue();
    }

    @Test
    void noEarlierStateCountsAsTerminated() throws Exception {
        for (RunState state : List.of(RUNNING, SHUTDOWN, STOP, TIDYING)) {
            StagedPool unfinished = new StagedPool(state);
            assertThat(unfinished.termination.awaitTermination(Deadline.after(0, SECONDS)))
                    .as("under %s the answer is false: only TERMINATED says that the last hook has returned", state)
                    .isFalse();
            unfinished.assertState(state, "waiting changes no state");
            unfinished.assertMainLockIsFree("a wait that gives up frees the main lock");
        }
    }

    @Test
    void anInterruptEndsTheWait() throws Exception {
        assertInterruptEnds(
                () -> pool.termination.awaitTermination(Deadline.NEVER), "the pool must not swallow an interrupt");

        pool.assertMainLockIsFree("an interrupted wait frees the main lock");
    }

    private void startWaiter(Race race, String name, Deadline deadline) {
        race.thread(name, () -> {
            boolean answer = pool.termination.awaitTermination(deadline);
            race.promise("A wait with time left ends only when the pool has terminated", answer && pool.isTerminated());
            woken.add(name);
        });
    }

    @RaceTest
    void everyWaiterHearsTheAnnouncement(Race race) {
        startWaiter(race, "untimed", Deadline.NEVER);
        startWaiter(race, "timed", Deadline.after(1, MINUTES));
        pool.termination.announceTermination();
        race.awaitQuiet();
        race.promise("Every waiter wakes as soon as the pool terminates", woken.size() == 2);
    }
}
