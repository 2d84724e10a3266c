package dev.poolcraft.dispatch.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.ctl.Ctl;
import dev.poolcraft.ctl.PoolLimits;
import dev.poolcraft.ctl.RunState;
import dev.poolcraft.race.Race;
import dev.poolcraft.race.RaceTest;
import dev.poolcraft.testkit.scenario.GeneratedScenarios;
import dev.poolcraft.testkit.scenario.Layer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;

class Step04_01_ReserveSlotTest extends GeneratedScenarios {
    private static final Runnable TASK = HalfPool.task("task");

    private int winners;

    @Test
    void aRunningPoolAdmitsAnyWorker() {
        WorkerStarter starter = new HalfPool(1, 1).starter;
        assertThat(starter.admitsWorker(RunState.RUNNING, TASK))
                .as("RUNNING admits a worker with a first task")
                .isTrue();
        assertThat(starter.admitsWorker(RunState.RUNNING, null))
                .as("RUNNING admits a worker without one, even if nothing is queued")
                .isTrue();
    }

    @Test
    void aShutDownPoolAdmitsOnlyAWorkerForItsQueue() {
        HalfPool pool = HalfPool.at(RunState.SHUTDOWN, 0, 1, 1);
        assertThat(pool.starter.admitsWorker(RunState.SHUTDOWN, null))
                .as("with an empty queue, SHUTDOWN has no use for a worker")
                .isFalse();
        pool.queue.add(HalfPool.task("queued"));
        assertThat(pool.starter.admitsWorker(RunState.SHUTDOWN, null))
                .as("queued tasks were accepted, so SHUTDOWN admits a worker to run them")
                .isTrue();
        assertThat(pool.starter.admitsWorker(RunState.SHUTDOWN, TASK))
                .as("a first task is a new task, and SHUTDOWN takes none")
                .isFalse();
        assertThat(pool.starter.reserveSlot(TASK, SizeLimit.MAXIMUM))
                .as("no slot is reserved for a worker that is not admitted")
                .isFalse();
        assertThat(pool.starter.reserveSlot(null, SizeLimit.MAXIMUM))
                .as("a slot is reserved for a worker that is admitted")
                .isTrue();
    }

    @Test
    void fromStopOnNoWorkerIsAdmitted() {
        for (RunState state : List.of(RunState.STOP, RunState.TIDYING, RunState.TERMINATED)) {
            HalfPool pool = HalfPool.at(state, 0, 1, 1);
            pool.queue.add(TASK);
            assertThat(pool.starter.admitsWorker(state, null))
                    .as("%s starts no queued task, so it needs no worker", state)
                    .isFalse();
            assertThat(pool.starter.admitsWorker(state, TASK))
                    .as("%s takes no new task", state)
                    .isFalse();
        }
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
    void admitsWorkerJudgesTheStateThatItIsGiven() {
        HalfPool pool = HalfPool.at(RunState.STOP, 0, 1, 1);
        pool.queue.add(TASK);

        assertThat(pool.starter.admitsWorker(RunState.RUNNING, TASK)
                        && pool.starter.admitsWorker(RunState.SHUTDOWN, null))
                .as("the caller has read the state together with the count; a second read could disagree with it")
                .isTrue();
        assertThat(new HalfPool(1, 1).starter.admitsWorker(RunState.STOP, null))
                .as("STOP admits no worker, whatever the pool's own state is")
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

    @Override
    protected Layer layer(Race race) {
        return new SlotLayer(race, "04.1");
    }
}
