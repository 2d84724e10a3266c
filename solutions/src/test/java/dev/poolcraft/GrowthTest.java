package dev.poolcraft;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.poolcraft.testkit.BlockingTask;
import dev.poolcraft.testkit.RecordingThreadFactory;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class GrowthTest extends PoolFixture {

    private ThreadPool threadsFirst(int core, int maximum) {
        return built(
                small().threads(core, maximum).queueCapacity(Pools.UNBOUNDED).growth(Growth.THREADS_FIRST));
    }

    @Test
    void threadsFirstReachesTheMaximumBeforeItQueues() {
        ThreadPool pool = threadsFirst(1, 4);
        IntStream.range(0, 4).forEach(i -> occupy(pool));
        pool.execute(NOTHING);
        assertThat(pool.getPoolSize()).isEqualTo(4);
        assertThat(pool.getQueue()).containsExactly(NOTHING);
    }

    @Test
    void threadsFirstPrefersAnIdleThread() throws Exception {
        ThreadPool pool = threadsFirst(0, 4);
        for (int i = 0; i < 20; i++) {
            awaitIdle(pool.submit(Thread::currentThread).get());
        }
        assertThat(pool.getLargestPoolSize()).isOne();
    }

    @Test
    void aTrickleAlwaysGoesToTheLatestIdleThreadSoThatTheRestCanExpire() throws Exception {
        RecordingThreadFactory threads = new RecordingThreadFactory();
        ThreadPool pool = built(small().threads(20).coreThreadsTimeOut().threadFactory(threads));
        IntStream.range(0, 10).forEach(i -> pool.prestartCoreThread());
        Set<Thread> used = new HashSet<>();
        for (int i = 0; i < 30; i++) {
            threads.threads().forEach(PoolFixture::awaitIdle);
            used.add(pool.submit(Thread::currentThread).get());
        }
        assertThat(used).hasSize(1);
        assertThat(pool.getLargestPoolSize()).isEqualTo(10);
    }

    @Test
    void threadsFirstUsesAHigherMaximumForTasksThatWereQueued() {
        ThreadPool pool = threadsFirst(1, 1);
        List<BlockingTask> tasks =
                Stream.generate(() -> blockingTask()).limit(4).toList();
        tasks.forEach(pool::execute);
        pool.setMaximumPoolSize(4);
        tasks.forEach(BlockingTask::awaitStarted);
        assertThat(pool.getActiveCount()).isEqualTo(4);
    }

    @Test
    void resizeTakesAnyValidPairAndOtherwiseChangesNothing() {
        ThreadPool pool = built(small().threads(2, 4));
        pool.resize(10, 20);
        assertThat(pool.prestartAllCoreThreads()).isEqualTo(10);
        pool.resize(1, 1);
        waitUntil("the pool has shrunk", () -> pool.getPoolSize() == 1);
        assertThatIllegalArgumentException().isThrownBy(() -> pool.resize(3, 2));
        assertThat(List.of(pool.getCorePoolSize(), pool.getMaximumPoolSize())).containsExactly(1, 1);
    }

    @Test
    void theQueueCanGrowAndShrinkWithoutLosingATask() {
        for (ThreadPool pool : List.of(full(small()), full(small().priorities().timing()))) {
            pool.setQueueCapacity(2);
            assertThat(pool.tryExecute(NOTHING)).isTrue();
            pool.setQueueCapacity(1);
            assertThat(pool.tryExecute(NOTHING)).isFalse();
            assertThat(pool.getQueue()).hasSize(2);
        }
        assertThatThrownBy(() -> Pools.cached(1).setQueueCapacity(1)).hasMessageContaining("ResizableQueue");
    }
}
