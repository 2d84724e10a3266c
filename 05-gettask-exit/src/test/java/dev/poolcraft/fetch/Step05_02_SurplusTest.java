package dev.poolcraft.fetch;

import static dev.poolcraft.ctl.RunState.RUNNING;
import static dev.poolcraft.ctl.RunState.SHUTDOWN;
import static dev.poolcraft.fetch.Fixtures.DOWN_TO_NONE;
import static dev.poolcraft.fetch.Fixtures.TASK;
import static dev.poolcraft.fetch.Fixtures.TWO_TO_FOUR;
import static dev.poolcraft.fetch.Fixtures.fetcherOf;
import static dev.poolcraft.fetch.Fixtures.pool;
import static dev.poolcraft.fetch.Fixtures.sizes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.ctl.PoolLimits;
import dev.poolcraft.dispatch.internal.PoolState;
import dev.poolcraft.testkit.ConcurrencyFixture;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class Step05_02_SurplusTest extends ConcurrencyFixture {

    private static boolean mayTimeOut(int workers, PoolLimits limits) {
        return fetcherOf(pool(RUNNING, workers, limits)).mayTimeOut(workers, limits);
    }

    private static boolean surplusAfterTimeOut(int workers, PoolLimits limits, Runnable... queued) {
        return fetcherOf(pool(RUNNING, workers, limits, queued)).isSurplus(workers, limits, true);
    }

    private static boolean surplusWithoutTimeOut(int workers, PoolLimits limits, Runnable... queued) {
        return fetcherOf(pool(RUNNING, workers, limits, queued)).isSurplus(workers, limits, false);
    }

    @Test
    void workersMayTimeOutOnlyAboveTheCoreSize() {
        assertThat(mayTimeOut(3, TWO_TO_FOUR))
                .as("3 workers, core 2: one may time out, or the pool would never shrink")
                .isTrue();
        assertThat(mayTimeOut(2, TWO_TO_FOUR))
                .as("2 workers, core 2: none may time out, or the pool would drop below its core size")
                .isFalse();
        assertThat(mayTimeOut(1, TWO_TO_FOUR))
                .as("1 worker, core 2: it may not time out")
                .isFalse();
    }

    @Test
    void ifCoreWorkersTimeOutEveryWorkerMayTimeOut() {
        assertThat(mayTimeOut(1, DOWN_TO_NONE))
                .as("when core workers time out, even the last may: an unused pool then holds no thread")
                .isTrue();
    }

    @Test
    void anExtraWorkerIsSurplusOnceItHasTimedOut() {
        assertThat(surplusAfterTimeOut(3, TWO_TO_FOUR))
                .as("3 workers, core 2: one that was idle for the whole keep-alive is surplus")
                .isTrue();
        assertThat(surplusWithoutTimeOut(3, TWO_TO_FOUR))
                .as("3 workers, core 2: one that has not timed out stays, for the next burst")
                .isFalse();
    }

    @Test
    void aTimeOutDoesNotCountOnceThePoolIsBackAtItsCoreSize() {
        assertThat(surplusAfterTimeOut(2, TWO_TO_FOUR))
                .as("2 workers, core 2: one that timed out stays, since another has left meanwhile")
                .isFalse();
        assertThat(surplusAfterTimeOut(2, DOWN_TO_NONE))
                .as("the same worker is surplus if core workers time out")
                .isTrue();
    }

    @Test
    void aboveTheMaximumAWorkerIsSurplusAtOnce() {
        assertThat(surplusWithoutTimeOut(5, TWO_TO_FOUR, TASK))
                .as(
                        "5 workers, maximum 4: one is surplus even with tasks queued, or lowering the maximum of a busy pool would do nothing")
                .isTrue();
        assertThat(surplusWithoutTimeOut(4, TWO_TO_FOUR))
                .as("4 workers, maximum 4: being at the maximum is allowed")
                .isFalse();
    }

    @Test
    void theLastWorkerStaysWhileTasksAreQueued() {
        assertThat(surplusAfterTimeOut(1, DOWN_TO_NONE, TASK))
                .as("the last worker stays for a queued task: nobody else is there to run it")
                .isFalse();
        assertThat(surplusAfterTimeOut(1, DOWN_TO_NONE))
                .as("with nothing queued, the last worker may go too")
                .isTrue();
        assertThat(surplusAfterTimeOut(2, DOWN_TO_NONE, TASK))
                .as(
                        "a queued task holds back only the last worker: one that is not due for an hour must not keep them all")
                .isTrue();
    }

    @Test
    void onlyTheArgumentsAndTheQueueCount() {
        for (PoolState pool : List.of(
                pool(RUNNING, 1, sizes(3, 3), TASK),
                pool(SHUTDOWN, 9, DOWN_TO_NONE),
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
