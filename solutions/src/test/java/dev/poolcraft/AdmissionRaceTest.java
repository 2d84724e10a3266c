package dev.poolcraft;

import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.poolcraft.policy.BlockPolicy;
import dev.poolcraft.policy.CallerRunsPolicy;
import dev.poolcraft.policy.DiscardOldestPolicy;
import dev.poolcraft.race.Race;
import dev.poolcraft.race.RaceTest;
import dev.poolcraft.testkit.Gate;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What a pool promises about taking a task holds on every way in, and no tuning holds a task back. */
class AdmissionRaceTest extends PoolFixture {
    private final List<String> ran = new ArrayList<>();

    @RaceTest
    void noTaskOvertakesInASinglePoolAfterACrash(Race race) throws Exception {
        race.expectUncaught();
        boolean waitsForRoom = race.choose(2) == 1;
        race.given(waitsForRoom ? "the submitter waits for room" : "the queue has room");
        ThreadPool pool = Pools.single(waitsForRoom ? 1 : 9);
        pool.setFailureListener(heard::add);
        pool.setRejectedExecutionHandler(new BlockPolicy(LONG));
        Gate crash = crashLater(pool);
        pool.execute(() -> ran.add("queued"));
        race.awaitQuiet();
        race.endSetUp();
        crash.open();
        pool.execute(() -> ran.add("later"));
        race.awaitQuiet();
        race.promise("Tasks run in order of arrival", ran.equals(List.of("queued", "later")));
    }

    @Test
    void aSinglePoolRefusesAPolicyThatWouldRunTasksOutOfTurn() {
        ThreadPool pool = stopAfterTest(Pools.single(1));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> pool.setRejectedExecutionHandler(new CallerRunsPolicy()))
                .withMessageContaining("BlockPolicy");
    }

    @RaceTest
    void aWorkerWhoseTaskHasEndedCountsAsFree(Race race) throws Exception {
        race.letTimePass();
        ThreadPool pool = Pools.cached(1);
        for (int i = 0; i < 3; i++) {
            pool.submit(NOTHING).get();
        }
        race.promise("One caller at a time is never refused", pool.stats().rejected() == 0);
    }

    @RaceTest(preemptions = 0)
    void evictionsDoNotKeepAnIdleWorkerFromItsTask(Race race) throws Exception {
        ThreadPool pool = small().rejectionPolicy(new DiscardOldestPolicy()).build();
        pool.prestartCoreThread();
        race.awaitQuiet();
        pool.execute(() -> ran.add("evicted"));
        pool.execute(() -> ran.add("kept"));
        race.awaitQuiet();
        race.promise("The idle worker starts at once", ran.contains("kept"));
    }
}
