package dev.poolcraft.interop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.Pools;
import dev.poolcraft.ThreadPool;
import dev.poolcraft.metrics.PoolMetrics;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.jvm.ExecutorServiceMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.lang.ref.Reference;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class PrometheusTest {
    private final PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);

    @Test
    void aScrapeShowsOurPoolUnderTheSameNamesAsTheJdks() throws Exception {
        ExecutorService theirs = ExecutorServiceMetrics.monitor(registry, Executors.newFixedThreadPool(1), "theirs");
        ThreadPool ours = ThreadPool.builder()
                .name("ours")
                .threads(3)
                .queueCapacity(20)
                .timing()
                .failureListener(expected -> {})
                .build();
        new PoolMetrics(ours).bindTo(registry);
        ours.invokeAll(List.of(() -> 1, () -> Integer.parseInt("two")));
        ours.close();

        try (ThreadPool web = Pools.single(5);
                Loopback endpoint = new Loopback(web, registry::scrape)) {
            List<String> lines = endpoint.request().get().lines().toList();
            assertThat(lines)
                    .contains(
                            "executor_completed_tasks_total{name=\"ours\"} 2.0",
                            "executor_failed_tasks_total{name=\"ours\"} 1.0",
                            "executor_pool_core_threads{name=\"ours\"} 3.0",
                            "executor_queue_remaining_tasks{name=\"ours\"} 20.0",
                            "executor_seconds_count{name=\"ours\"} 2");
            assertThat(seriesOf("theirs", lines))
                    .filteredOn(series -> !series.endsWith("_seconds_max"))
                    .isNotEmpty()
                    .isSubsetOf(seriesOf("ours", lines));
        } finally {
            theirs.shutdown();
            Reference.reachabilityFence(ours);
        }
    }

    private static List<String> seriesOf(String pool, List<String> lines) {
        return lines.stream()
                .filter(line -> line.contains("name=\"" + pool + "\""))
                .map(line -> line.substring(0, line.indexOf('{')))
                .toList();
    }

    @Test
    void micrometersOwnBinderGivesOurPoolNoGauges() {
        try (ThreadPool ours = Pools.fixed(1, 1)) {
            new ExecutorServiceMetrics(ours, "ours", Tags.empty()).bindTo(registry);
            assertThat(registry.getMeters()).isEmpty();
        }
    }
}
