package dev.poolcraft;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.poolcraft.policy.DiscardOldestPolicy;
import dev.poolcraft.queue.LinkedQueue;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;

class BuilderTest extends PoolFixture {

    private static void assertRefused(PoolBuilder<?> builder, String fix) {
        assertThatIllegalStateException().isThrownBy(builder::build).withMessageContaining(fix);
    }

    @Test
    void whatIsMissingIsNamed() {
        assertRefused(ThreadPool.builder().queueCapacity(1), "threads(count)");
        assertRefused(ThreadPool.builder().threads(1), "queueCapacity(tasks)");
        assertRefused(ScheduledThreadPool.builder(), "threads(count)");
    }

    @Test
    void aMaximumOutOfReachIsRefusedThoughTheConstructorAllowsIt() {
        assertRefused(small().threads(1, 8).queueCapacity(Pools.UNBOUNDED), "Growth.THREADS_FIRST");
        assertRefused(ThreadPool.builder().threads(0, 2).queue(new LinkedBlockingQueue<>()), "Growth.THREADS_FIRST");

        ThreadPool classic = stopAfterTest(new ThreadPool(1, 8, 1, SECONDS, new LinkedBlockingQueue<>()));
        IntStream.range(0, 20).forEach(i -> classic.execute(blockingTask()));
        assertThat(classic.getPoolSize()).isOne();
    }

    @Test
    void contradictionsAreRefusedWithTheFix() {
        assertRefused(small().queue(new LinkedQueue<>()), "either queue or queueCapacity");
        assertRefused(small().coreThreadsTimeOut().keepAlive(Duration.ZERO), "keepAlive");
        assertRefused(small().queueCapacity(0).priorities(), "queueCapacity with 1 or more");
        assertRefused(small().priorities().rejectionPolicy(new DiscardOldestPolicy()), "another rejectionPolicy");
        assertRefused(
                ThreadPool.builder()
                        .threads(1)
                        .queue(new PriorityBlockingQueue<>())
                        .timing(),
                "priorities()");
    }

    @Test
    void aBadValueIsRefusedAtOnceAndNamed() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> small().threads(5, 3))
                .withMessageContainingAll("5", "3");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Pools.fixed(1, -7))
                .withMessageContaining("-7");
        assertThatIllegalArgumentException().isThrownBy(() -> small().name(" "));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> small().keepAlive(Duration.ofSeconds(-2)))
                .withMessageContaining("PT-2S");
    }

    @Test
    void extremeTimesAndSizesAreClamped() throws Exception {
        Duration forever = Duration.ofSeconds(Long.MAX_VALUE);
        ThreadPool pool = built(small().threads(0, Integer.MAX_VALUE)
                .queueCapacity(Integer.MAX_VALUE - 1)
                .keepAlive(forever));
        assertThat(pool.getKeepAliveTime(NANOSECONDS)).isEqualTo(Long.MAX_VALUE);
        Thread worker = pool.submit(Thread::currentThread).get(Long.MAX_VALUE, DAYS);
        assertThat(pool.submit(Thread::currentThread).get()).isSameAs(worker);
        assertThat(pool.stop(forever).terminated()).isTrue();
    }

    @Test
    void threadsAreNamedAfterThePool() throws Exception {
        assertThat(built(small().name("orders"))
                        .submit(Thread::currentThread)
                        .get()
                        .getName())
                .isEqualTo("orders-1");
    }

    @Test
    @EnabledForJreRange(minVersion = 21)
    void virtualThreadsWork() throws Exception {
        Object virtual = Thread.class.getMethod("ofVirtual").invoke(null);
        ThreadFactory factory = (ThreadFactory)
                Class.forName("java.lang.Thread$Builder").getMethod("factory").invoke(virtual);
        ThreadPool pool = built(small().threadFactory(factory));
        Thread worker = pool.submit(Thread::currentThread).get(1, MINUTES);
        assertThat(Thread.class.getMethod("isVirtual").invoke(worker)).isEqualTo(true);
        assertThat(pool.dump().workers()).hasSize(1);
        assertThat(pool.stop(Duration.ofMinutes(1)).terminated()).isTrue();
    }

    @Test
    void presetsHaveTheBoundsThatTheyWereGiven() {
        ThreadPool fixed = stopAfterTest(Pools.fixed(2, 1));
        ThreadPool cached = stopAfterTest(Pools.cached(3));
        ThreadPool single = stopAfterTest(Pools.single(2));
        for (ThreadPool pool : List.of(fixed, cached, single)) {
            IntStream.range(0, 3).forEach(i -> pool.execute(blockingTask()));
            assertThat(pool.tryExecute(NOTHING)).isFalse();
        }
        assertThat(Stream.of(fixed, cached, single).map(ThreadPool::getPoolSize))
                .containsExactly(2, 3, 1);
        assertThatThrownBy(() -> single.setMaximumPoolSize(2)).isInstanceOf(UnsupportedOperationException.class);
    }

    @Test
    void theSizingRuleUsesThisMachinesProcessors() {
        assertThat(Pools.threadsFor(1, Duration.ofMillis(90), Duration.ofMillis(10)))
                .isEqualTo(10 * Runtime.getRuntime().availableProcessors());
    }
}
