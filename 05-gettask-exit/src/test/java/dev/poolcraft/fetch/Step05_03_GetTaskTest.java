package dev.poolcraft.fetch;

import static dev.poolcraft.ctl.RunState.RUNNING;
import static dev.poolcraft.ctl.RunState.SHUTDOWN;
import static dev.poolcraft.ctl.RunState.STOP;
import static dev.poolcraft.fetch.Fixtures.KEEP_ALIVE;
import static dev.poolcraft.fetch.Fixtures.fetcherOf;
import static dev.poolcraft.fetch.Fixtures.pool;
import static dev.poolcraft.fetch.Fixtures.sizes;
import static dev.poolcraft.testkit.Tasks.TASK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.ArgumentMatchers.anyLong;
import static org.mockito.Mockito.doAnswer;
import static org.mockito.Mockito.doReturn;
import static org.mockito.Mockito.mock;

import dev.poolcraft.ctl.PoolLimits;
import dev.poolcraft.dispatch.internal.PoolState;
import dev.poolcraft.race.Race;
import dev.poolcraft.race.RaceTest;
import dev.poolcraft.testkit.scenario.GeneratedScenarios;
import dev.poolcraft.testkit.scenario.Scenarios;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

@Scenarios(layer = FetchLayer.class, step = "05.3")
class Step05_03_GetTaskTest extends GeneratedScenarios {
    private int left;

    /** An idle wait on which any call that the test has not provided for fails with the given rule. */
    private static IdleWait idleWait(String rule) {
        return mock(IdleWait.class, call -> {
            throw new AssertionError("getTask called idle." + call.getMethod().getName()
                    + Arrays.toString(call.getArguments()) + ", but " + rule);
        });
    }

    /** Short, so that an answer that waits on the queue itself fails quickly. */
    private static PoolLimits brief(int core, int maximum) {
        return sizes(core, maximum).withKeepAliveNanos(1234);
    }

    private static void assertLeaves(PoolState pool, IdleWait idle, String why) {
        int before = pool.ctl().workerCount();
        assertThat(new TaskFetcher(pool, idle).getTask())
                .as("getTask returns null: %s", why)
                .isNull();
        assertThat(pool.ctl().workerCount())
                .as("a worker that is told to leave has taken exactly one from the count")
                .isEqualTo(before - 1);
    }

    private static void assertGetsTheTask(PoolState pool, IdleWait idle, String why) {
        int before = pool.ctl().workerCount();
        assertThat(new TaskFetcher(pool, idle).getTask())
                .as("getTask returns the task: %s", why)
                .isSameAs(TASK);
        assertThat(pool.ctl().workerCount())
                .as("a worker that gets a task keeps its place in the count")
                .isEqualTo(before);
    }

    @Test
    void atTheCoreSizeAWorkerWaitsWithoutLimit() throws Exception {
        IdleWait idle = idleWait("at the core size a worker uses take: it has no reason to wake up");
        doReturn(TASK).when(idle).take();
        assertGetsTheTask(pool(RUNNING, 2, brief(2, 4)), idle, "idle.take delivered it");
    }

    @Test
    void aboveTheCoreSizeAWorkerWaitsForTheKeepAlive() throws Exception {
        IdleWait idle = idleWait("above the core size a worker polls for the keep-alive, here 1234 ns");
        doReturn(TASK).when(idle).poll(1234);
        assertGetsTheTask(pool(RUNNING, 3, brief(2, 4)), idle, "idle.poll delivered it");
    }

    @Test
    void anExtraWorkerLeavesAfterOneKeepAlive() throws Exception {
        IdleWait idle = idleWait("above the core size a worker polls for the keep-alive");
        doReturn(null, TASK).when(idle).poll(anyLong());
        assertLeaves(pool(RUNNING, 3, brief(2, 4)), idle, "the worker is above the core size and its wait ran out");
    }

    @Test
    void aboveTheMaximumAWorkerLeavesThoughTasksAreQueued() {
        assertLeaves(
                pool(RUNNING, 5, brief(2, 4), TASK),
                idleWait("above the maximum a worker leaves without asking for a task"),
                "5 workers are more than the maximum of 4");
    }

    @Test
    void aPoolThatIsOutOfWorkSendsItsWorkersAway() {
        IdleWait idle = idleWait("a worker asks whether the pool is out of work before it waits");
        assertLeaves(pool(STOP, 2, brief(2, 4), TASK), idle, "a stopped pool starts no queued task");
        assertLeaves(pool(SHUTDOWN, 2, brief(2, 4)), idle, "the pool is shut down and drained");
    }

    @Test
    void aShutDownPoolStillHandsOutItsQueue() {
        PoolState pool = pool(SHUTDOWN, 1, brief(1, 1), TASK);
        assertGetsTheTask(pool, IdleWait.on(pool.queue()), "it was accepted before the shutdown");
    }

    @Test
    void anInterruptAloneIsNoReasonToLeave() {
        PoolState pool = pool(RUNNING, 3, brief(2, 4), TASK);
        Thread.currentThread().interrupt();
        assertGetsTheTask(
                pool, IdleWait.on(pool.queue()), "an interrupt only means \"look again\", and nothing has changed");
    }

    @Test
    void afterAnInterruptTheWorkerLooksAtTheStateAndTheLimitsAgain() throws Exception {
        PoolState stopped = pool(RUNNING, 2, brief(2, 2));
        assertLeaves(
                stopped, interruptedAfter(() -> stopped.ctl().advanceTo(STOP)), "the pool stopped during the wait");
        PoolState shrunk = pool(RUNNING, 2, brief(2, 2));
        assertLeaves(
                shrunk,
                interruptedAfter(() -> shrunk.limits().set(brief(1, 1))),
                "the maximum was lowered during the wait");
    }

    private static IdleWait interruptedAfter(Runnable change) throws InterruptedException {
        IdleWait idle = idleWait("at the core size a worker uses take");
        doAnswer(call -> {
                    change.run();
                    throw new InterruptedException();
                })
                .doReturn(TASK)
                .when(idle)
                .take();
        return idle;
    }

    @Test
    void anInterruptRestartsTheKeepAlive() throws Exception {
        // The last worker times out but stays, for a task that is not due. Then that task is removed.
        PoolState pool = pool(RUNNING, 1, brief(0, 1), () -> {});
        IdleWait idle = idleWait("with a core size of 0 a worker always polls");
        doReturn(null)
                .doAnswer(call -> {
                    pool.queue().clear();
                    throw new InterruptedException();
                })
                .doReturn(TASK)
                .when(idle)
                .poll(anyLong());
        assertGetsTheTask(
                pool,
                idle,
                "the last worker outlasts a time-out while a task is queued, and an interrupt then wipes that time-out");
    }

    private void letTwoWorkersTimeOut(Race race, PoolState pool) {
        TaskFetcher fetcher = fetcherOf(pool);
        for (String name : List.of("worker-1", "worker-2")) {
            race.thread(name, () -> {
                if (fetcher.getTask() == null) {
                    left++;
                }
            });
        }
        race.awaitQuiet();
        race.endSetUp();
        race.advance(KEEP_ALIVE);
        race.awaitQuiet();
    }

    @RaceTest
    void ofTwoWorkersThatTimeOutTogetherTheCoreKeepsOne(Race race) {
        PoolState pool = pool(RUNNING, 2, sizes(1, 2));
        letTwoWorkersTimeOut(race, pool);
        race.promise("With two idle workers and a core size of one, exactly one leaves", left == 1);
        race.promise("The count shows the worker that stayed", pool.ctl().workerCount() == 1);
    }

    @RaceTest
    void aWorkerThatLosesTheRaceToLeaveLooksAgain(Race race) {
        letTwoWorkersTimeOut(race, pool(RUNNING, 2, sizes(0, 2)));
        race.promise("With a core size of zero, both workers leave after one keep-alive", left == 2);
    }
}
