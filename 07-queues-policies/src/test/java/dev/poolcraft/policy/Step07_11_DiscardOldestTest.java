package dev.poolcraft.policy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.poolcraft.ctl.PoolLimits;
import dev.poolcraft.dispatch.internal.PoolState;
import dev.poolcraft.fetch.IdleWait;
import dev.poolcraft.queue.ArrayQueue;
import dev.poolcraft.queue.HandoffQueue;
import dev.poolcraft.race.Race;
import dev.poolcraft.race.RaceTest;
import dev.poolcraft.shutdown.PoolCore;
import dev.poolcraft.shutdown.PoolHooks;
import dev.poolcraft.testkit.scenario.GeneratedScenarios;
import dev.poolcraft.testkit.scenario.Layer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import org.junit.jupiter.api.Test;

class Step07_11_DiscardOldestTest extends GeneratedScenarios {
    private final List<String> dropped = new ArrayList<>();
    private Runnable afterDrop = () -> {};

    private record Task(String name) implements Runnable {
        @Override
        public void run() {}
    }

    /** Returns a pool whose only worker is busy until it is interrupted, and which has queued the named tasks. */
    private PoolCore busyPool(BlockingQueue<Runnable> queue, String... queued) {
        PoolHooks hooks = new PoolHooks() {
            @Override
            public void discarded(Runnable task) {
                dropped.add(((Task) task).name());
                afterDrop.run();
            }
        };
        PoolState state = new PoolState(new PoolLimits(1, 1, 0, false), queue);
        PoolCore pool = new PoolCore("pool", state, Thread::new, new DiscardOldestPolicy(), IdleWait.on(queue), hooks);
        pool.submit(new HandoffQueue<>()::take);
        for (String name : queued) {
            pool.execute(new Task(name));
        }
        return pool;
    }

    @Test
    void theOldestTaskMakesWay() {
        PoolCore pool = stopAfterTest(busyPool(new ArrayQueue<>(2), "oldest", "middle"));
        pool.execute(new Task("newest"));
        assertThat(pool.getQueue())
                .as("the newest task is queued in place of the oldest")
                .containsExactly(new Task("middle"), new Task("newest"));
        assertThat(dropped)
                .as("the evicted task goes through pool.discard, which ends its future")
                .containsExactly("oldest");
    }

    @Test
    void afterShutdownOnlyTheNewTaskIsDropped() {
        PoolCore pool = stopAfterTest(busyPool(new ArrayQueue<>(1), "accepted"));
        pool.shutdown();
        pool.execute(new Task("late"));
        assertThat(dropped)
                .as("shutdown promised to run what is queued, and evicting it would not get the late task in")
                .containsExactly("late");
    }

    @Test
    void aShutdownStopsTheEvictions() {
        PoolCore pool = stopAfterTest(busyPool(new ArrayQueue<>(2), "oldest", "middle"));
        afterDrop = pool::shutdown;
        pool.execute(new Task("newest"));
        assertThat(pool.getQueue())
                .as("the pool shut down after the first eviction, and promised to run what was still queued")
                .contains(new Task("middle"));
    }

    @Test
    void withNothingToEvictTheNewTaskIsDropped() {
        PoolCore pool = stopAfterTest(busyPool(new HandoffQueue<>()));
        assertThat(catchThrowable(() -> pool.execute(new Task("new"))))
                .as("a hand-off queue holds nothing to evict, so trying again and again cannot help")
                .isNull();
        assertThat(dropped).as("the new task is dropped, and its future ended").containsExactly("new");
    }

    @Test
    void aQueueThatHasEmptiedMeanwhileTakesTheTask() {
        BlockingQueue<Runnable> fullAtFirst = new ArrayQueue<>(1) {
            private boolean emptied;

            @Override
            public boolean offer(Runnable task) {
                boolean taken = emptied && super.offer(task);
                emptied = true;
                return taken;
            }
        };
        stopAfterTest(busyPool(fullAtFirst)).execute(new Task("new"));
        assertThat(fullAtFirst)
                .as("workers emptied the queue after the refusal: there is nothing to evict, but there is room")
                .containsExactly(new Task("new"));
    }

    @Test
    void ifTheRoomIsTakenByAnotherItEvictsAgain() {
        List<Runnable> intruders = new ArrayList<>(List.of(new Task("intruder")));
        BlockingQueue<Runnable> contested = new ArrayQueue<>(1) {
            @Override
            public boolean offer(Runnable task) {
                if (!dropped.isEmpty() && !intruders.isEmpty()) {
                    super.offer(intruders.remove(0));
                }
                return super.offer(task);
            }
        };
        stopAfterTest(busyPool(contested, "oldest")).execute(new Task("newest"));
        assertThat(contested)
                .as("the refused task gets in while there is anything older to evict")
                .containsExactly(new Task("newest"));
    }

    @RaceTest
    void withTwoSubmittersEachTaskIsQueuedOrDroppedOnce(Race race) {
        PoolCore pool = busyPool(new ArrayQueue<>(1), "oldest");
        race.awaitQuiet();
        race.endSetUp();
        race.thread("rival", () -> pool.execute(new Task("a")));
        pool.execute(new Task("b"));
        race.awaitAll();
        List<String> fates = new ArrayList<>(dropped);
        pool.getQueue().forEach(task -> fates.add(((Task) task).name()));
        assertThat(fates)
                .as("each task is either queued or dropped, once")
                .containsExactlyInAnyOrder("oldest", "a", "b");
    }

    @Override
    protected Layer layer(Race race) {
        return new PolicyLayer(race, "07.11");
    }
}
