package dev.poolcraft.fetch;

import static dev.poolcraft.ctl.RunState.SHUTDOWN;
import static dev.poolcraft.ctl.RunState.STOP;
import static dev.poolcraft.fetch.Fixtures.fetcherOf;
import static dev.poolcraft.fetch.Fixtures.pool;
import static dev.poolcraft.fetch.Fixtures.sizes;
import static dev.poolcraft.fetch.Fixtures.tasks;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.ctl.RunState;
import dev.poolcraft.dispatch.internal.PoolState;
import dev.poolcraft.testkit.ConcurrencyFixture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class Step05_01_OutOfWorkTest extends ConcurrencyFixture {
    @ParameterizedTest
    @CsvSource({
        // state, queued tasks, is out of work
        "RUNNING, 0, false, the pool is only idle: a task may come at any time",
        "RUNNING, 1, false, a queued task is work",
        "SHUTDOWN, 1, false, a queued task is still work: the pool accepted it and must run it",
        "SHUTDOWN, 0, true, an empty queue is the end: a worker that waited would wait for ever",
        "STOP, 1, true, no queued task may start",
        "TIDYING, 1, true, no queued task may start",
        "TERMINATED, 0, true, the pool has ended"
    })
    void aPoolIsOutOfWorkOnceNoTaskCanStart(RunState state, int queued, boolean outOfWork, String why) {
        PoolState pool = pool(state, 1, sizes(1, 1), tasks(queued));

        assertThat(fetcherOf(pool).isOutOfWork(state))
                .as("under %s with %d queued, %s", state, queued, why)
                .isEqualTo(outOfWork);
        assertThat(pool.queue())
                .as("isOutOfWork only looks: a task that it took out would be lost")
                .hasSize(queued);
    }

    @Test
    void onlyTheGivenStateAndTheQueueCount() {
        for (RunState given : RunState.values()) {
            for (PoolState pool : Fixtures.everyPool()) {
                assertThat(fetcherOf(pool).isOutOfWork(given))
                        .as(
                                "isOutOfWork(%s) in %s: the caller read the state, and a second read could differ",
                                given, Fixtures.describe(pool))
                        .isEqualTo(given.isAtLeast(STOP)
                                || (given == SHUTDOWN && pool.queue().isEmpty()));
            }
        }
    }
}
