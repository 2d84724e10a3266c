package dev.poolcraft.ctl;

import static dev.poolcraft.ctl.RunState.RUNNING;
import static dev.poolcraft.ctl.RunState.STOP;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.ctl.Ctl.Snapshot;
import dev.poolcraft.race.Race;
import dev.poolcraft.race.RaceTest;
import dev.poolcraft.testkit.scenario.GeneratedScenarios;
import dev.poolcraft.testkit.scenario.Scenarios;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The count changes only if the word is still what the caller based their decision on. */
@Scenarios(layer = CtlLayer.class, step = "02.3")
class Step02_03_CountTest extends GeneratedScenarios {
    private int winners;

    @ParameterizedTest
    @EnumSource(names = {"RUNNING", "SHUTDOWN", "STOP"})
    void theCountMovesByOneAndTheStateStays(RunState state) {
        Ctl ctl = new Ctl(state, 2);

        assertThat(ctl.tryAddWorker(ctl.read()))
                .as("nothing changed since the read, so adding should succeed")
                .isTrue();
        assertThat(ctl.read()).as("after tryAddWorker").isEqualTo(new Snapshot(state, 3));
        assertThat(ctl.tryRemoveWorker(ctl.read()))
                .as("nothing changed since the read, so removing should succeed")
                .isTrue();
        assertThat(ctl.read()).as("after tryRemoveWorker").isEqualTo(new Snapshot(state, 2));
        ctl.removeWorker();
        assertThat(ctl.read()).as("after removeWorker").isEqualTo(new Snapshot(state, 1));
    }

    @ParameterizedTest
    @CsvSource({
        "RUNNING, 3, the caller checked a limit against an old count",
        "STOP, 2, the pool was stopped after the caller looked"
    })
    void aStaleSnapshotChangesNothing(RunState state, int count, String why) {
        Snapshot seen = new Snapshot(RUNNING, 2);
        Ctl ctl = new Ctl(state, count);

        assertThat(ctl.tryAddWorker(seen))
                .as("tryAddWorker should fail: %s", why)
                .isFalse();
        assertThat(ctl.tryRemoveWorker(seen))
                .as("tryRemoveWorker should fail: %s", why)
                .isFalse();
        assertThat(ctl.read()).as("a try that fails should change nothing").isEqualTo(new Snapshot(state, count));
    }

    @Test
    void theCountNeverOverflowsIntoTheState() {
        Ctl ctl = new Ctl(RUNNING, Ctl.MAX_WORKERS - 1);

        assertThat(ctl.tryAddWorker(ctl.read()))
                .as("the last slot should be usable")
                .isTrue();
        assertThat(ctl.tryAddWorker(ctl.read()))
                .as("one more would carry into the state bits and shut the pool down")
                .isFalse();
        assertThat(ctl.read()).isEqualTo(new Snapshot(RUNNING, Ctl.MAX_WORKERS));
    }

    @RaceTest
    void twoSubmittersCannotBothTakeTheLastSlot(Race race) {
        Ctl ctl = new Ctl(RUNNING, 1);

        bothTry(race, ctl, ctl::tryAddWorker);

        race.promise(
                "Of two threads that saw 1 worker, exactly one adds the second",
                winners == 1 && ctl.workerCount() == 2);
    }

    @RaceTest
    void noRemovalIsLost(Race race) {
        Ctl ctl = new Ctl(STOP, 2);
        race.endSetUp();

        race.thread("first", ctl::removeWorker);
        race.thread("second", ctl::removeWorker);
        race.awaitAll();

        race.promise("When both workers have left, the count is 0", ctl.read().equals(new Snapshot(STOP, 0)));
    }

    @RaceTest
    void ofTwoWorkersThatSawOneTooManyOnlyOneLeaves(Race race) {
        Ctl ctl = new Ctl(RUNNING, 2);

        bothTry(race, ctl, ctl::tryRemoveWorker);

        race.promise(
                "Of two workers that saw a count of 2, exactly one leaves", winners == 1 && ctl.workerCount() == 1);
    }

    private void bothTry(Race race, Ctl ctl, Predicate<Snapshot> change) {
        Snapshot seen = ctl.read();
        race.endSetUp();
        for (String name : List.of("first", "second")) {
            race.thread(name, () -> {
                if (change.test(seen)) {
                    winners++;
                }
            });
        }
        race.awaitAll();
    }
}
