package dev.poolcraft;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.poolcraft.metrics.PoolJmx;
import dev.poolcraft.metrics.PoolMetrics;
import dev.poolcraft.metrics.ThreadPoolMXBean;
import dev.poolcraft.policy.CallerRunsPolicy;
import dev.poolcraft.policy.DiscardPolicy;
import dev.poolcraft.testkit.BlockingTask;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.management.JMX;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MonitoringTest extends PoolFixture {
    private static final PoolStats.Times UNTIMED = new PoolStats.Times(0, Duration.ZERO, Duration.ZERO, Duration.ZERO);

    /** Returns a pool of which no two figures are the same. */
    private ThreadPool busyPool(ThreadPoolBuilder builder) throws Exception {
        ThreadPool pool = built(builder.threads(1, 2).queueCapacity(3).rejectionPolicy(new DiscardPolicy()));
        for (int i = 0; i < 7; i++) {
            pool.invokeAll(List.of(i < 4 ? failingCall : () -> "fine"));
        }
        occupy(pool);
        IntStream.range(0, 3).forEach(i -> pool.execute(NOTHING));
        occupy(pool);
        IntStream.range(0, 5).forEach(i -> pool.execute(NOTHING));
        pool.setRejectedExecutionHandler(new CallerRunsPolicy());
        pool.execute(NOTHING);
        pool.setQueueCapacity(11);
        pool.resize(1, 9);
        return pool;
    }

    @Test
    void theSnapshotHoldsEachFigure() throws Exception {
        assertThat(busyPool(small()).stats())
                .isEqualTo(new PoolStats(1, 9, 2, 2, 2, 3, 8, 7, 4, 6, 5, 0, UNTIMED, UNTIMED, Duration.ZERO));
    }

    @Test
    void readingNeverNeedsTheMainLock() throws Exception {
        ThreadPool pool = busyPool(small());
        ReentrantLock mainLock = pool.parts.core.state().workers().mainLock();
        mainLock.lock();
        try {
            assertThat(compute(
                                    "monitor",
                                    () -> List.of(pool.stats(), pool.dump(), pool.getTaskCount(), pool.toString()))
                            .join())
                    .contains(12L);
        } finally {
            mainLock.unlock();
        }
    }

    @Test
    void timingMeasuresTheWaitAndTheRun() {
        for (ThreadPool pool :
                List.of(built(small().timing()), built(scheduler().timing()))) {
            long before = System.nanoTime();
            BlockingTask busy = occupy(pool);
            pool.execute(NOTHING);
            long held = System.nanoTime();
            Duration soFar = pool.dump().workers().get(0).runningFor().orElseThrow();
            Duration atLeast = Duration.ofNanos(System.nanoTime() - held);
            busy.release();
            pool.close();
            Duration atMost = Duration.ofNanos(System.nanoTime() - before);

            assertThat(soFar).isPositive().isLessThan(atMost);
            for (PoolStats.Times times :
                    List.of(pool.stats().queueWait(), pool.stats().runTime())) {
                assertThat(times.count()).isEqualTo(2);
                assertThat(times.longest()).isBetween(atLeast, atMost).isBetween(times.mean(), times.total());
            }
        }
    }

    @Test
    void theDumpShowsATaskThatWaitsForItsChild() {
        ThreadPool pool = built(small().name("orders"));
        pool.submit(new Callable<Object>() {
            @Override
            public Object call() throws Exception {
                return pool.submit(NOTHING).get();
            }

            @Override
            public String toString() {
                return "the parent";
            }
        });
        waitUntil(
                "the parent waits",
                () -> pool.dump().toString().contains("(WAITING)")
                        && !pool.getQueue().isEmpty());
        assertThat(pool.dump().toString()).contains("queued 1", "orders-1", "the parent", "TaskFuture.get");
    }

    @Test
    void theMxBeanShowsAndSteersThePoolUntilItTerminates() throws Exception {
        MBeanServer server = ManagementFactory.getPlatformMBeanServer();
        ThreadPool pool = busyPool(small().name("orders, \"urgent\": *").timing());
        ObjectName name = PoolJmx.register(pool);
        ThreadPoolMXBean bean = JMX.newMXBeanProxy(server, name, ThreadPoolMXBean.class);

        assertThat(bean)
                .extracting("corePoolSize", "maximumPoolSize", "poolSize", "activeCount", "largestPoolSize")
                .containsExactly(1, 9, 2, 2, 2);
        assertThat(bean)
                .extracting(
                        "queueSize", "completedTaskCount", "failedTaskCount", "rejectedTaskCount", "droppedTaskCount")
                .containsExactly(3, 7L, 4L, 6L, 5L);
        assertThat(bean.getMeanRunTimeNanos()).isPositive();
        assertThat(bean.dump()).contains("is running");
        bean.resizeQueue(4);
        assertThat(bean.getQueueRemainingCapacity()).isOne();
        bean.resize(0, 20);
        assertThat(pool.getMaximumPoolSize()).isEqualTo(20);
        assertThatIllegalStateException()
                .isThrownBy(() -> PoolJmx.register(pool))
                .withMessageContaining("its own name");

        abort(pool);
        assertThat(server.isRegistered(name)).isFalse();
    }

    @Test
    void micrometerSeesEachFigure() throws Exception {
        MeterRegistry registry = new SimpleMeterRegistry();
        new PoolMetrics(busyPool(small().name("orders").timing()), "team", "shop").bindTo(registry);
        Map<String, Double> firstMeasurements = registry.getMeters().stream()
                .collect(Collectors.toMap(
                        meter -> meter.getId().getName(),
                        meter -> meter.measure().iterator().next().getValue()));
        assertThat(firstMeasurements)
                .containsAllEntriesOf(
                        Map.of("executor.pool.core", 1.0, "executor.pool.max", 9.0, "executor.pool.size", 2.0))
                .containsAllEntriesOf(
                        Map.of("executor.active", 2.0, "executor.queued", 3.0, "executor.queue.remaining", 8.0))
                .containsAllEntriesOf(
                        Map.of("executor.completed", 7.0, "executor.failed", 4.0, "executor.rejected", 6.0))
                .containsEntry("executor.dropped", 5.0);
        assertThat(registry.get("executor.active")
                        .tags("name", "orders", "team", "shop")
                        .gauges())
                .hasSize(1);
    }

    private static double coreSize(MeterRegistry registry) {
        return registry.get("executor.pool.core").gauge().value();
    }

    @Test
    void theTimersAreMicrometersOwnAndTheGaugesSeeWhatHasNotEnded() throws Exception {
        MeterRegistry registry = new SimpleMeterRegistry();
        ThreadPool pool = built(small().timing());
        new PoolMetrics(pool).bindTo(registry);
        ThreadPoolMXBean bean = JMX.newMXBeanProxy(
                ManagementFactory.getPlatformMBeanServer(), PoolJmx.register(pool), ThreadPoolMXBean.class);
        BlockingTask busy = occupy(pool);
        pool.execute(NOTHING);
        for (String name : List.of("executor.queue.oldest", "executor.longest.wait", "executor.longest.run")) {
            waitUntil(name + " grows", () -> registry.get(name).timeGauge().value(MILLISECONDS) >= 5);
        }
        assertThat(List.of(
                        bean.getOldestQueuedNanos(),
                        bean.getRecentLongestQueueWaitNanos(),
                        bean.getRecentLongestRunTimeNanos()))
                .allMatch(nanos -> nanos >= MILLISECONDS.toNanos(5));
        List<Timer> timers = List.of(
                registry.get("executor").timer(), registry.get("executor.idle").timer());
        busy.release();
        pool.close();
        assertThat(timers).allMatch(timer -> timer.count() == 2 && timer.max(MILLISECONDS) >= 5);
    }

    @Test
    void aSchedulerCountsWhatIsScheduled() {
        MeterRegistry registry = new SimpleMeterRegistry();
        ScheduledThreadPool scheduler = built(scheduler());
        new PoolMetrics(scheduler).bindTo(registry);
        scheduler.schedule(NOTHING, 1, HOURS);
        scheduler.scheduleAtFixedRate(NOTHING, 1, 1, HOURS);
        scheduler.scheduleWithFixedDelay(NOTHING, 1, 1, HOURS);
        assertThat(registry.get("executor.scheduled.once").counter().count()).isOne();
        assertThat(registry.get("executor.scheduled.repetitively").counter().count())
                .isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aPoolThatReplacesOneOfTheSameNameHasItsOwnMetersAndBean(boolean whileTheOldOneDrains) throws Exception {
        MBeanServer server = ManagementFactory.getPlatformMBeanServer();
        MeterRegistry registry = new SimpleMeterRegistry();
        ThreadPool old = built(small().name("replaced").timing());
        new PoolMetrics(old).bindTo(registry);
        PoolJmx.register(old);
        BlockingTask draining = occupy(old);
        old.shutdown();
        if (!whileTheOldOneDrains) {
            draining.release();
            old.close();
        }

        ThreadPool replacement = built(small().name("replaced").threads(7).timing());
        new PoolMetrics(replacement).bindTo(registry);
        ObjectName name = PoolJmx.register(replacement);
        assertThat(coreSize(registry)).isEqualTo(7);
        draining.release();
        old.close();
        assertThat(coreSize(registry)).isEqualTo(7);
        assertThat(registry.get("executor").timer().count()).isZero();
        assertThat(server.getAttribute(name, "CorePoolSize")).isEqualTo(7);

        replacement.close();
        assertThat(registry.getMeters()).isEmpty();
        assertThat(server.isRegistered(name)).isFalse();
    }

    @Test
    void aPoolGetsItsMetersBackFromANamesakeThatEndsFirstAndLeavesOthersAlone() {
        MeterRegistry registry = new SimpleMeterRegistry();
        Timer theApplications = registry.timer("executor", "name", "twin");
        ThreadPool first = built(small().name("twin").timing());
        ThreadPool second = built(small().name("twin").threads(2));
        new PoolMetrics(first).bindTo(registry);
        new PoolMetrics(second).bindTo(registry);
        assertThat(coreSize(registry)).isEqualTo(2);
        second.close();
        assertThat(coreSize(registry)).isOne();
        first.close();
        assertThat(registry.getMeters()).containsExactly(theApplications);
    }

    @Test
    void theMetersDoNotKeepAPoolAliveAndItsSuccessorReplacesThem() {
        MeterRegistry registry = new SimpleMeterRegistry();
        ThreadPool forgotten = small().name("forgotten").timing().build();
        new PoolMetrics(forgotten).bindTo(registry);
        WeakReference<ThreadPool> reference = new WeakReference<>(forgotten);
        forgotten = null;
        awaitCollected(reference);
        new PoolMetrics(built(small().name("forgotten").threads(3))).bindTo(registry);
        assertThat(coreSize(registry)).isEqualTo(3);
    }

    @Test
    void aSingleThreadPoolWithMetersStillEndsOnceItIsUnreachable() throws Exception {
        MeterRegistry registry = new SimpleMeterRegistry();
        ThreadPool forgotten = Pools.single(1);
        new PoolMetrics(forgotten).bindTo(registry);
        Thread worker = forgotten.submit(Thread::currentThread).get();
        WeakReference<ThreadPool> reference = new WeakReference<>(forgotten);
        forgotten = null;
        awaitCollected(reference);
        waitUntil(
                "its thread and its meters have gone",
                () -> !worker.isAlive() && registry.getMeters().isEmpty());
    }
}
