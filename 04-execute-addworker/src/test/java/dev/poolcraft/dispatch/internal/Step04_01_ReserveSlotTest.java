package dev.poolcraft.dispatch.internal;

import static dev.poolcraft.testkit.Tasks.TASK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.ctl.Ctl;
import dev.poolcraft.ctl.PoolLimits;
import dev.poolcraft.ctl.RunState;
import dev.poolcraft.race.Race;
import dev.poolcraft.race.RaceTest;
import dev.poolcraft.testkit.scenario.GeneratedScenarios;
import dev.poolcraft.testkit.scenario.Scenarios;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Scenarios(layer = SlotLayer.class, step = "04.1")
class Step04_01_ReserveSlotTest extends GeneratedScenarios {
    private int winners;

    @ParameterizedTest
    @CsvSource({
        // state, has a first task, a task is queued, is admitted
        "RUNNING, true, false, true, a running pool takes new tasks",
        "RUNNING, false, false, true, a running pool takes a spare worker even if nothing is queued",
        "SHUTDOWN, false, false, false, with an empty queue there is no use for a worker",
        "SHUTDOWN, false, true, true, queued tasks were accepted and so a worker must run them",
        "SHUTDOWN, true, true, false, a first task is a new task",
        "STOP, false, true, false, no queued task will start",
        "STOP, true, true, false, no new task is taken",
        "TIDYING, false, true, false, no queued task will start",
        "TIDYING, true, true, false, no new task is taken",
        "TERMINATED, false, true, false, no queued task will start",
        "TERMINATED, true, true, false, no new task is taken"
    })
    void theStateDecidesWhichWorkersAreAdmitted(
            RunState state, boolean hasTask, boolean queued, boolean admitted, String why) {
        Runnable firstTask = hasTask ? TASK : null;
        BlockingQueue<Runnable> queue = new LinkedBlockingQueue<>(queued ? List.of(TASK) : List.of());
        WorkerStarter starter = new HalfPool(new Ctl(state, 0), 1, 1, queue).starter;
        WorkerStarter inAnotherState =
                new HalfPool(new Ctl(admitted ? RunState.STOP : RunState.RUNNING, 0), 1, 1, queue).starter;

        assertThat(starter.admitsWorker(state, firstTask))
                .as("admitsWorker under %s: %s", state, why)
                .isEqualTo(admitted);
        assertThat(inAnotherState.admitsWorker(state, firstTask))
                .as("judge the state that the caller read with the count: a second read could disagree with it")
                .isEqualTo(admitted);
        assertThat(starter.reserveSlot(firstTask, SizeLimit.MAXIMUM))
                .as("reserveSlot under %s: %s", state, why)
                .isEqualTo(admitted);
    }

    @Test
    void slotsAreReservedUpToTheLimitThatWasAskedFor() {
        HalfPool pool = new HalfPool(2, 3);
        int slots = 0;
        for (SizeLimit limit : List.of(SizeLimit.ONE, SizeLimit.CORE, SizeLimit.MAXIMUM)) {
            assertThat(pool.starter.reserveSlot(TASK, limit))
                    .as("core 2, maximum 3: a count of %d is below %s", slots, limit)
                    .isTrue();
            slots++;
            assertThat(pool.starter.reserveSlot(TASK, limit))
                    .as("core 2, maximum 3: a count of %d has reached %s", slots, limit)
                    .isFalse();
            assertThat(pool.ctl.workerCount())
                    .as("a success adds one to the count, and a refusal nothing")
                    .isEqualTo(slots);
        }
    }

    @Test
    void theLargestCountIsALimitToo() {
        HalfPool pool = HalfPool.at(RunState.RUNNING, Ctl.MAX_WORKERS, 0, Integer.MAX_VALUE);
        assertThat(pool.starter.reserveSlot(TASK, SizeLimit.MAXIMUM))
                .as("29 bits count no further, whatever the maximum")
                .isFalse();
    }

    @Test
    void afterALostRaceTheLimitsAreReadAgain() {
        // The look at the queue comes between the read of the control word and the compare-and-set.
        List<Runnable> atNextLook = new ArrayList<>();
        BlockingQueue<Runnable> queue = new LinkedBlockingQueue<>(List.of(TASK)) {
            @Override
            public int size() {
                atNextLook.forEach(Runnable::run);
                atNextLook.clear();
                return super.size();
            }
        };
        HalfPool pool = new HalfPool(new Ctl(RunState.SHUTDOWN, 0), 1, 2, queue);
        atNextLook.add(() -> pool.state.limits().set(new PoolLimits(1, 1, 0, false)));
        atNextLook.add(() -> pool.ctl.tryAddWorker(pool.ctl.read()));

        pool.starter.reserveSlot(null, SizeLimit.MAXIMUM);

        assertThat(pool.ctl.workerCount())
                .as("the maximum fell to 1 and a rival took that slot, so the next try finds no room")
                .isEqualTo(1);
    }

    private void raceTwoSubmitters(Race race, HalfPool pool) {
        race.endSetUp();
        race.mustFinish("reserveSlot comes to an answer");
        Race.Action reserve = () -> {
            if (pool.starter.reserveSlot(TASK, SizeLimit.MAXIMUM)) {
                winners++;
            }
        };
        race.thread("first", reserve);
        race.thread("second", reserve);
        race.awaitAll();
    }

    @RaceTest
    void twoSubmittersCannotShareTheLastSlot(Race race) {
        HalfPool pool = new HalfPool(1, 1);
        raceTwoSubmitters(race, pool);
        race.promise("Exactly one submitter gets the last slot", winners == 1 && pool.ctl.workerCount() == 1);
    }

    @RaceTest
    void theLoserOfARaceTriesAgain(Race race) {
        HalfPool pool = new HalfPool(2, 2);
        raceTwoSubmitters(race, pool);
        race.promise("With room for two, both submitters get a slot", winners == 2 && pool.ctl.workerCount() == 2);
    }

    @RaceTest
    void noSlotIsReservedForANewTaskAfterAShutdown(Race race) {
        HalfPool pool = new HalfPool(1, 1);
        race.endSetUp();
        race.thread("submitter", () -> pool.starter.reserveSlot(TASK, SizeLimit.CORE));
        pool.ctl.advanceTo(RunState.SHUTDOWN);
        int countAtShutdown = pool.ctl.workerCount();
        race.awaitAll();
        race.promise("After a shutdown no slot is reserved for a new task", pool.ctl.workerCount() == countAtShutdown);
    }
}
