package dev.poolcraft.policy;

import static dev.poolcraft.testkit.Tasks.named;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.poolcraft.ctl.PoolLimits;
import dev.poolcraft.dispatch.internal.PoolState;
import dev.poolcraft.fetch.IdleWait;
import dev.poolcraft.queue.ArrayQueue;
import dev.poolcraft.queue.HandoffQueue;
import dev.poolcraft.shutdown.PoolCore;
import dev.poolcraft.shutdown.PoolHooks;
import dev.poolcraft.testkit.scenario.GeneratedScenarios;
import dev.poolcraft.testkit.scenario.Scenarios;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import org.junit.jupiter.api.Test;

@Scenarios(layer = PolicyLayer.class, step = "07.11")
class Step07_11_DiscardOldestTest extends GeneratedScenarios {
    private final List<String> dropped = new ArrayList<>();
    private Runnable afterDrop = () -> {};

    /** Returns a pool whose only worker is busy until it is interrupted, and which has queued the named tasks. */
    private PoolCore busyPool(BlockingQueue<Runnable> queue, String... queued) {
        PoolHooks hooks = new PoolHooks() {
            @Override
            public void discarded(Runnable task) {
                dropped.add(task.toString());
                afterDrop.run();
            }
        };
        PoolState state = new PoolState(new PoolLimits(1, 1, 0, false), queue);
        PoolCore pool = new PoolCore("pool", state, Thread::new, new DiscardOldestPolicy(), IdleWait.on(queue), hooks);
        pool.submit(new HandoffQueue<>()::take);
        for (String name : queued) {
            pool.execute(named(name));
        }
        return stopAfterTest(pool);
    }

    @Test
    void theOldestTaskMakesWay() {
        PoolCore pool = busyPool(new ArrayQueue<>(2), "oldest", "middle");
        pool.execute(named("newest"));
        assertThat(pool.getQueue())
                .as("the newest task is queued in place of the oldest")
                .containsExactly(named("middle"), named("newest"));
        assertThat(dropped)
                .as("the evicted task goes through pool.discard, which ends its future")
                .containsExactly("oldest");
    }

    @Test
    void afterShutdownOnlyTheNewTaskIsDropped() {
        PoolCore pool = busyPool(new ArrayQueue<>(1), "accepted");
        pool.shutdown();
        pool.execute(named("late"));
        assertThat(dropped)
                .as("shutdown promised to run what is queued, and evicting it would not get the late task in")
                .containsExactly("late");
    }

    @Test
    void aShutdownStopsTheEvictions() {
        PoolCore pool = busyPool(new ArrayQueue<>(2), "oldest", "middle");
        afterDrop = pool::shutdown;
        pool.execute(named("newest"));
        assertThat(pool.getQueue())
                .as("the pool shut down after the first eviction, and promised to run what was still queued")
                .contains(named("middle"));
    }

    @Test
    void withNothingToEvictTheNewTaskIsDropped() {
        PoolCore pool = busyPool(new HandoffQueue<>());
        assertThat(catchThrowable(() -> pool.execute(named("new"))))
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
        busyPool(fullAtFirst).execute(named("new"));
        assertThat(fullAtFirst)
                .as("workers emptied the queue after the refusal: there is nothing to evict, but there is room")
                .containsExactly(named("new"));
    }

    @Test
    void ifTheRoomIsTakenByAnotherItEvictsAgain() {
        List<Runnable> intruders = new ArrayList<>(List.of(named("intruder")));
        BlockingQueue<Runnable> contested = new ArrayQueue<>(1) {
            @Override
            public boolean offer(Runnable task) {
                if (!dropped.isEmpty() && !intruders.isEmpty()) {
                    super.offer(intruders.remove(0));
                }
                return super.offer(task);
            }
        };
        busyPool(contested, "oldest").execute(named("newest"));
        assertThat(contested)
                .as("the refused task gets in while there is anything older to evict")
                .containsExactly(named("newest"));
    }
}
