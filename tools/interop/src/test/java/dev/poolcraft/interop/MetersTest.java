package dev.poolcraft.interop;

import static java.util.concurrent.TimeUnit.HOURS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.codahale.metrics.Gauge;
import com.codahale.metrics.InstrumentedExecutorService;
import com.codahale.metrics.MetricRegistry;
import com.google.common.collect.Maps;
import dev.poolcraft.ScheduledThreadPool;
import dev.poolcraft.TaskListener;
import dev.poolcraft.ThreadPool;
import dev.poolcraft.ThreadPoolBuilder;
import dev.poolcraft.jdk.PoolcraftExecutor;
import dev.poolcraft.jdk.PoolcraftScheduler;
import dev.poolcraft.metrics.PoolMetrics;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.jvm.ExecutorServiceMetrics;
import io.micrometer.core.instrument.config.MeterFilter;
import io.micrometer.core.instrument.distribution.DistributionStatisticConfig;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Micrometer, through a Prometheus registry, and Dropwizard Metrics read our pools. */
@Timeout(120)
class MetersTest {
    private final PrometheusMeterRegistry registry =
            new PrometheusMeterRegistry(PrometheusConfig.DEFAULT).throwExceptionOnRegistrationFailure();

    private static ThreadPoolBuilder ours() {
        return ThreadPool.builder().name("ours").threads(3).queueCapacity(20).timing();
    }

    private List<String> scrape() {
        return registry.scrape().lines().toList();
    }

    private List<String> seriesOf(String pool) {
        return scrape().stream()
                .filter(line -> line.contains("name=\"" + pool + "\""))
                .map(line -> line.substring(0, line.indexOf('{')))
                .toList();
    }

    /** A future ends just before its task is timed. */
    private static void runAndAwaitTiming(ThreadPool pool, Runnable task) throws InterruptedException {
        Semaphore timed = new Semaphore(0);
        pool.addTaskListener(new TaskListener() {
            @Override
            public void ran(long waitedNanos, long ranNanos) {
                timed.release();
            }
        });
        pool.submit(task);
        timed.acquire();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void oursAndTheJdksShareARegistryWhicheverComesFirst(boolean oursFirst) throws Exception {
        try (ScheduledThreadPool ours = ScheduledThreadPool.builder()
                .name("ours")
                .threads(3)
                .timing()
                .failureListener(expected -> {})
                .build()) {
            if (oursFirst) {
                new PoolMetrics(ours).bindTo(registry);
            }
            ExecutorService theirs =
                    ExecutorServiceMetrics.monitor(registry, Executors.newScheduledThreadPool(1), "theirs");
            if (!oursFirst) {
                new PoolMetrics(ours).bindTo(registry);
            }
            ours.scheduleAtFixedRate(() -> {}, 1, 1, HOURS);
            runAndAwaitTiming(ours, () -> Integer.valueOf("two"));
            theirs.shutdown();
            assertThat(scrape())
                    .contains(
                            "executor_failed_tasks_total{name=\"ours\"} 1.0",
                            "executor_pool_core_threads{name=\"ours\"} 3.0",
                            "executor_queued_tasks{name=\"ours\"} 1.0",
                            "executor_queue_oldest_seconds{name=\"ours\"} 0.0",
                            "executor_scheduled_repetitively_total{name=\"ours\"} 1.0",
                            "executor_seconds_count{name=\"ours\"} 1",
                            "executor_seconds_count{name=\"theirs\"} 0");
            assertThat(seriesOf("theirs")).isSubsetOf(seriesOf("ours"));
        }
        assertThat(seriesOf("ours")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void micrometersMonitorCanWatchTheSamePoolUnderTheSameName(boolean oursFirst) throws Exception {
        try (PoolcraftExecutor pool = new PoolcraftExecutor(ours())) {
            if (oursFirst) {
                new PoolMetrics(pool.poolcraft()).bindTo(registry);
            }
            ExecutorServiceMetrics.monitor(registry, pool, "ours");
            if (!oursFirst) {
                new PoolMetrics(pool.poolcraft()).bindTo(registry);
            }
            runAndAwaitTiming(pool.poolcraft(), () -> {});
            assertThat(scrape())
                    .containsOnlyOnce(
                            "executor_seconds_count{name=\"ours\"} 1",
                            "executor_queue_remaining_tasks{name=\"ours\"} 20.0");
        }
    }

    @Test
    void aFilterAddsPercentiles() throws Exception {
        registry.config().meterFilter(new MeterFilter() {
            @Override
            public DistributionStatisticConfig configure(Meter.Id id, DistributionStatisticConfig config) {
                return DistributionStatisticConfig.builder()
                        .percentiles(0.99)
                        .build()
                        .merge(config);
            }
        });
        try (ThreadPool pool = ours().build()) {
            new PoolMetrics(pool).bindTo(registry);
            runAndAwaitTiming(pool, () -> {});
            assertThat(scrape()).anyMatch(line -> line.startsWith("executor_seconds{name=\"ours\",quantile=\"0.99\"}"));
        }
    }

    @Test
    void micrometersOwnBinderReadsTheJdkTypedPoolsAlone() {
        try (ThreadPool plain = ours().build();
                PoolcraftExecutor executor = new PoolcraftExecutor(ours());
                PoolcraftScheduler scheduler = new PoolcraftScheduler(2)) {
            new ExecutorServiceMetrics(plain, "plain", Tags.empty()).bindTo(registry);
            assertThat(registry.getMeters()).isEmpty();
            new ExecutorServiceMetrics(executor, "executor", Tags.empty()).bindTo(registry);
            new ExecutorServiceMetrics(scheduler, "scheduler", Tags.empty()).bindTo(registry);
            executor.prestartAllCoreThreads();
            scheduler.scheduleAtFixedRate(() -> {}, 1, 1, HOURS);
            assertThat(scrape())
                    .contains(
                            "executor_pool_size_threads{name=\"executor\"} 3.0",
                            "executor_queued_tasks{name=\"scheduler\"} 1.0");
        }
    }

    @Test
    void dropwizardReadsTheJdkTypedPoolAloneAndCountsItsRefusals() throws Exception {
        MetricRegistry dropwizard = new MetricRegistry();
        try (ThreadPool plain = ours().build();
                PoolcraftExecutor typed = new PoolcraftExecutor(ours())) {
            new InstrumentedExecutorService(plain, dropwizard, "plain")
                    .submit(() -> {})
                    .get();
            assertThat(dropwizard.getGauges()).isEmpty();
            ExecutorService watched = new InstrumentedExecutorService(typed, dropwizard, "typed");
            Map<String, Object> gauges = Maps.transformValues(dropwizard.getGauges(), Gauge::getValue);
            assertThat(watched.submit(() -> Map.copyOf(gauges)).get())
                    .containsEntry("typed.tasks.active", 1)
                    .containsEntry("typed.pool.size", 1)
                    .containsEntry("typed.pool.core", 3)
                    .containsEntry("typed.tasks.capacity", 20);
            watched.shutdown();
            assertThatThrownBy(() -> watched.execute(() -> {})).isInstanceOf(RejectedExecutionException.class);
            assertThat(dropwizard.counter("typed.rejected").getCount()).isOne();
        }
    }
}
