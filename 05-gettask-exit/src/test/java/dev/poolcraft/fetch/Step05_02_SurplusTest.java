package dev.poolcraft.fetch;

import static dev.poolcraft.ctl.RunState.RUNNING;
import static dev.poolcraft.ctl.RunState.SHUTDOWN;
import static dev.poolcraft.fetch.Fixtures.fetcherOf;
import static dev.poolcraft.fetch.Fixtures.pool;
import static dev.poolcraft.fetch.Fixtures.sizes;
import static dev.poolcraft.fetch.Fixtures.tasks;
import static dev.poolcraft.testkit.Tasks.TASK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.ctl.PoolLimits;
import dev.poolcraft.dispatch.internal.PoolState;
import dev.poolcraft.testkit.ConcurrencyFixture;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class Step05_02_SurplusTest extends ConcurrencyFixture {
    @ParameterizedTest
    @CsvSource({
        // workers, core workers time out, may time out
        "3, false, true, one may time out or else the pool would never shrink",
        "2, false, false, none may time out or else the pool would drop below its core size",
        "1, false, false, the pool is below its core size already",
        "1, true, true, when core workers time out even the last may: an unused pool then holds no thread"
    })
    void workersMayTimeOutAboveTheCoreSizeOrIfCoreWorkersDo(
            int workers, boolean coreTimesOut, boolean may, String why) {
        PoolLimits limits = sizes(2, 4).withCoreTimesOut(coreTimesOut);

        assertThat(fetcherOf(pool(RUNNING, workers, limits)).mayTimeOut(workers, limits))
                .as("mayTimeOut with a count of %d and core 2: %s", workers, why)
                .isEqualTo(may);
    }

    @ParameterizedTest
    @CsvSource({
        // workers, core workers time out, has timed out, queued tasks, is surplus
        "3, false, true, 0, true, an extra worker that was idle for the whole keep-alive leaves",
        "3, false, false, 0, false, an extra worker that has not timed out stays for the next burst",
        "2, false, true, 0, false, a worker that timed out stays if another has left meanwhile",
        "2, true, true, 0, true, a core worker that timed out leaves if core workers time out",
        "5, false, false, 1, true, above the maximum a worker leaves at once however long the queue is",
        "4, false, false, 0, false, being at the maximum is allowed",
        "1, true, true, 1, false, the last worker stays for a queued task: nobody else is there to run it",
        "1, true, true, 0, true, with nothing queued the last worker may go too",
        "2, true, true, 1, true, a queued task holds back only the last worker: it may not be due for hours"
    })
    void aWorkerIsSurplusAfterATimeOutOrAboveTheMaximum(
            int workers, boolean coreTimesOut, boolean timedOut, int queued, boolean surplus, String why) {
        PoolLimits limits = sizes(2, 4).withCoreTimesOut(coreTimesOut);
        TaskFetcher fetcher = fetcherOf(pool(RUNNING, workers, limits, tasks(queued)));

        assertThat(fetcher.isSurplus(workers, limits, timedOut))
                .as("isSurplus with a count of %d, core 2 and maximum 4: %s", workers, why)
                .isEqualTo(surplus);
    }

    @Test
    void onlyTheArgumentsAndTheQueueCount() {
        for (PoolState pool : List.of(
                pool(RUNNING, 1, sizes(3, 3), TASK),
                pool(SHUTDOWN, 9, sizes(2, 4).withCoreTimesOut(true)),
                pool(SHUTDOWN, 9, sizes(0, 1), TASK, TASK),
                pool(RUNNING, 1, sizes(9, 9)))) {
            for (PoolLimits limits : Fixtures.everyLimits()) {
                IntStream.rangeClosed(1, 4).forEach(workers -> assertJudged(pool, workers, limits));
            }
        }
    }

    private static void assertJudged(PoolState pool, int workers, PoolLimits limits) {
        TaskFetcher fetcher = fetcherOf(pool);
        boolean mayTimeOut = limits.coreTimesOut() || workers > limits.core();
        boolean needed = workers == 1 && !pool.queue().isEmpty();
        boolean tooMany = workers > limits.maximum();

        assertThat(List.of(
                        fetcher.mayTimeOut(workers, limits),
                        fetcher.isSurplus(workers, limits, false),
                        fetcher.isSurplus(workers, limits, true)))
                .as(
                        "mayTimeOut, isSurplus and isSurplus after a time-out, given %d workers and %s, in %s",
                        workers, limits, Fixtures.describe(pool))
                .containsExactly(mayTimeOut, tooMany, (tooMany || mayTimeOut) && !needed);
    }
}
