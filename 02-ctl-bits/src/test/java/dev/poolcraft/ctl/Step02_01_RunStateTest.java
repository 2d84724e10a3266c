package dev.poolcraft.ctl;

import static dev.poolcraft.ctl.RunState.RUNNING;
import static dev.poolcraft.ctl.RunState.SHUTDOWN;
import static dev.poolcraft.ctl.RunState.STOP;
import static dev.poolcraft.ctl.RunState.TERMINATED;
import static dev.poolcraft.ctl.RunState.TIDYING;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.testkit.ConcurrencyFixture;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A pool's life runs one way, along six legal moves. */
class Step02_01_RunStateTest extends ConcurrencyFixture {
    @Test
    void aStateIsAtLeastItselfAndThoseBeforeIt() {
        List<RunState> life = List.of(RUNNING, SHUTDOWN, STOP, TIDYING, TERMINATED);

        for (RunState state : life) {
            assertThat(life.stream().filter(state::isAtLeast))
                    .as("the states that %s is at least: a worker asks \"at least STOP?\" to know when to leave", state)
                    .isEqualTo(life.subList(0, life.indexOf(state) + 1));
        }
    }

    @Test
    void aRunningPoolCanBeShutDownOrStopped() {
        assertThat(movesFrom(RUNNING))
                .as("the moves from RUNNING: a pool must refuse new tasks before it can tidy up")
                .containsExactly(SHUTDOWN, STOP);
    }

    @Test
    void aPoolThatIsShutDownCanStillBeStopped() {
        assertThat(movesFrom(SHUTDOWN))
                .as("the moves from SHUTDOWN: the queue drains, or the user loses patience and calls shutdownNow")
                .containsExactly(STOP, TIDYING);
    }

    @Test
    void aStoppedPoolCannotGoBackToDraining() {
        assertThat(movesFrom(STOP))
                .as("the moves from STOP: shutdown after shutdownNow must not bring the pool back to life")
                .containsExactly(TIDYING);
    }

    @Test
    void terminationComesOnceAndLast() {
        assertThat(movesFrom(TIDYING))
                .as("the moves from TIDYING: entering it again would run the terminated hook twice")
                .containsExactly(TERMINATED);
        assertThat(movesFrom(TERMINATED))
                .as("the moves from TERMINATED: there is no restart")
                .isEmpty();
    }

    private static List<RunState> movesFrom(RunState state) {
        return Arrays.stream(RunState.values()).filter(state::canMoveTo).toList();
    }
}
