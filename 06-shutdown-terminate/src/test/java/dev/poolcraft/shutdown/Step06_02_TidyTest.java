package dev.poolcraft.shutdown;

import static dev.poolcraft.ctl.RunState.SHUTDOWN;
import static dev.poolcraft.ctl.RunState.TERMINATED;
import static dev.poolcraft.ctl.RunState.TIDYING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.poolcraft.ctl.Ctl;
import dev.poolcraft.executor.internal.Deadline;
import dev.poolcraft.race.Race;
import dev.poolcraft.race.RaceTest;
import dev.poolcraft.testkit.HelperThread;
import dev.poolcraft.testkit.Tasks;
import dev.poolcraft.testkit.scenario.GeneratedScenarios;
import dev.poolcraft.testkit.scenario.Scenarios;
import org.junit.jupiter.api.Test;

@Scenarios(layer = TerminationLayer.class, step = "06.2")
class Step06_02_TidyTest extends GeneratedScenarios {
    private final StagedPool pool = new StagedPool(SHUTDOWN);
    private final Ctl.Snapshot seen = pool.ctl.read();
    private int hookRuns;
    private boolean workerAdded;

    @Test
    void theHookRunsInTidyingUnderTheMainLock() {
        pool.onTerminated = () -> {
            hookRuns++;
            pool.assertState(TIDYING, "the hook runs in TIDYING, so that no waiter returns before it is over");
            assertThat(pool.workers.mainLock().isHeldByCurrentThread())
                    .as("the hook runs under the main lock, so that it cannot overlap a shutdown call")
                    .isTrue();
        };
        pool.termination.tidyAndTerminate(seen);
        assertThat(hookRuns).as("the terminated hook runs once").isEqualTo(1);
        pool.assertState(TERMINATED, "after the hook the pool is terminated");
        pool.assertMainLockIsFree("the main lock is free again");
    }

    @Test
    void aHookThatThrowsDoesNotKeepWaitersWaiting() throws Exception {
        Error failure = new Error("thrown by the hook");
        pool.onTerminated = Tasks.throwing(failure);
        HelperThread<Boolean> waiter = compute("waiter", () -> pool.termination.awaitTermination(Deadline.NEVER))
                .awaitBlocked();
        assertThatThrownBy(
                        () -> pool.termination.tidyAndTerminate(seen), "what the hook throws is passed on, not hidden")
                .isSameAs(failure);
        pool.assertState(TERMINATED, "the pool terminates even so: nobody else can leave TIDYING");
        pool.assertMainLockIsFree("a hook that throws does not leave the main lock held");
        assertThat(waiter.join()).as("the waiter hears of the end").isTrue();
    }

    @RaceTest
    void ofTwoThreadsThatFoundThePoolEmptyOneRunsTheHook(Race race) {
        pool.onTerminated = () -> hookRuns++;
        race.thread("first", () -> pool.termination.tidyAndTerminate(seen));
        race.thread("second", () -> pool.termination.tidyAndTerminate(seen));
        race.awaitAll();
        race.promise("The terminated hook runs once", hookRuns == 1);
        race.promise("The pool terminates", pool.isTerminated());
    }

    @RaceTest
    void aWorkerAddedAtTheLastMomentPutsTheEndOff(Race race) {
        race.thread("starter", () -> workerAdded = pool.ctl.tryAddWorker(seen));
        pool.termination.tidyAndTerminate(seen);
        race.awaitAll();
        race.promise(
                "Either the worker gets its slot or the pool terminates, and never both",
                workerAdded != pool.isTerminated());
    }
}
