package dev.poolcraft.ctl;

import static dev.poolcraft.ctl.RunState.RUNNING;
import static dev.poolcraft.ctl.RunState.SHUTDOWN;
import static dev.poolcraft.ctl.RunState.STOP;
import static dev.poolcraft.ctl.RunState.TIDYING;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.ctl.Ctl.Snapshot;
import dev.poolcraft.race.Race;
import dev.poolcraft.race.RaceTest;
import dev.poolcraft.testkit.scenario.GeneratedScenarios;
import dev.poolcraft.testkit.scenario.Scenarios;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The state moves forwards only, keeps the count, and reaches TIDYING through exactly one thread. */
@Scenarios(layer = CtlLayer.class, step = "02.4")
class Step02_04_AdvanceTest extends GeneratedScenarios {
    private int tidiers;

    @ParameterizedTest
    @CsvSource({"RUNNING, SHUTDOWN, 3", "RUNNING, STOP, 3", "SHUTDOWN, STOP, 3", "TIDYING, TERMINATED, 0"})
    void aLegalMoveKeepsTheCount(RunState from, RunState to, int workers) {
        Ctl ctl = new Ctl(from, workers);

        ctl.advanceTo(to);

        assertThat(ctl.read())
                .as("the state should move and the count stay: those workers are still there")
                .isEqualTo(new Snapshot(to, workers));
    }

    @ParameterizedTest
    @CsvSource({"STOP, SHUTDOWN", "TERMINATED, STOP", "SHUTDOWN, SHUTDOWN", "SHUTDOWN, RUNNING", "RUNNING, TERMINATED"})
    void anIllegalMoveDoesNothing(RunState from, RunState to) {
        Ctl ctl = new Ctl(from, 0);

        ctl.advanceTo(to);

        assertThat(ctl.state())
                .as("%s to %s is no legal move and should be ignored: users may call shutdown at any time", from, to)
                .isEqualTo(from);
    }

    @ParameterizedTest
    @EnumSource(names = {"SHUTDOWN", "STOP"})
    void aShutDownOrStoppedPoolWithNoWorkersCanTidy(RunState closed) {
        Ctl ctl = new Ctl(closed, 0);

        assertThat(ctl.tryTidy(ctl.read()))
                .as("tryTidy should succeed, or the pool never terminates")
                .isTrue();
        assertThat(ctl.read()).isEqualTo(new Snapshot(TIDYING, 0));
    }

    @ParameterizedTest
    @CsvSource({
        "RUNNING, 0, RUNNING, 0, the pool is only idle",
        "STOP, 1, STOP, 1, a worker is still there",
        "TIDYING, 0, TIDYING, 0, another thread is already running the hook",
        "TERMINATED, 0, TERMINATED, 0, the hook has already run",
        "SHUTDOWN, 0, SHUTDOWN, 1, a worker was added after the caller looked",
        "SHUTDOWN, 1, SHUTDOWN, 0, the caller saw a worker and so decided nothing about the queue",
        "SHUTDOWN, 0, STOP, 0, the state changed after the caller looked"
    })
    void tryTidyFailsInEveryOtherCase(RunState seenState, int seenCount, RunState state, int count, String why) {
        Ctl ctl = new Ctl(state, count);

        assertThat(ctl.tryTidy(new Snapshot(seenState, seenCount)))
                .as("tryTidy should fail: %s", why)
                .isFalse();
        assertThat(ctl.read()).as("a try that fails should change nothing").isEqualTo(new Snapshot(state, count));
    }

    @RaceTest
    void advancingLosesNeitherTheMoveNorAWorkersExit(Race race) {
        Ctl ctl = new Ctl(RUNNING, 2);
        race.endSetUp();

        race.thread("closer", () -> ctl.advanceTo(SHUTDOWN));
        race.thread("worker", ctl::removeWorker);
        race.awaitAll();

        race.promise("A worker that has left is not counted again", ctl.workerCount() == 1);
        race.promise("advanceTo moves the state even if the count changes meanwhile", ctl.state() == SHUTDOWN);
    }

    @RaceTest
    void theStateNeverMovesBackwards(Race race) {
        Ctl ctl = new Ctl();
        race.endSetUp();

        race.thread("shutdown", () -> ctl.advanceTo(SHUTDOWN));
        race.thread("shutdownNow", () -> ctl.advanceTo(STOP));
        race.awaitAll();

        race.promise("shutdown and shutdownNow, in any order, end in STOP", ctl.state() == STOP);
    }

    @RaceTest
    void exactlyOneThreadTidies(Race race) {
        Ctl ctl = new Ctl(SHUTDOWN, 0);
        Race.Action tidy = () -> {
            if (ctl.tryTidy(ctl.read())) {
                tidiers++;
            }
        };
        race.endSetUp();

        race.thread("last worker", tidy);
        race.thread("closer", tidy);
        race.awaitAll();

        race.promise("Exactly one thread gets to run the terminated hook", tidiers == 1);
    }
}
