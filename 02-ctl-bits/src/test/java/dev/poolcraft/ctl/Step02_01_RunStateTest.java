package dev.poolcraft.ctl;

import static dev.poolcraft.ctl.RunState.RUNNING;
import static dev.poolcraft.ctl.RunState.SHUTDOWN;
import static dev.poolcraft.ctl.RunState.STOP;
import static dev.poolcraft.ctl.RunState.TERMINATED;
import static dev.poolcraft.ctl.RunState.TIDYING;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.testkit.ConcurrencyFixture;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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

    @ParameterizedTest
    @CsvSource({
        "RUNNING, SHUTDOWN or STOP, a pool must refuse new tasks before it can tidy up",
        "SHUTDOWN, STOP or TIDYING, the queue drains or else the user loses patience and calls shutdownNow",
        "STOP, TIDYING, shutdown after shutdownNow must not bring the pool back to life",
        "TIDYING, TERMINATED, entering TIDYING again would run the terminated hook twice",
        "TERMINATED, '', there is no restart"
    })
    void eachStateHasItsLegalMoves(RunState from, String expected, String why) {
        Stream<RunState> targets = Stream.of(RunState.values()).filter(from::canMoveTo);

        assertThat(targets.map(RunState::name).collect(joining(" or ")))
                .as("the moves from %s: %s", from, why)
                .isEqualTo(expected);
    }
}
