package dev.poolcraft.metrics;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.poolcraft.PoolStats;
import dev.poolcraft.ThreadPool;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.FunctionTimer;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.BaseUnits;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.time.Duration;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/**
 * Shows a pool in Micrometer, under the names that Micrometer gives the JDK's pool, so that dashboards keep working.
 * Each meter has the pool's name as its tag {@code name}, and none keeps the pool alive. This is the one class that
 * needs {@code micrometer-core}.
 */
public final class PoolMetrics implements MeterBinder {
    private final ThreadPool pool;
    private final Tags tags;

    /** Creates a binder for the pool, with further tags if any: key, value, key, value. */
    public PoolMetrics(ThreadPool pool, String... tags) {
        this.pool = pool;
        this.tags = Tags.of(tags).and("name", pool.getName());
    }

    @Override
    public void bindTo(MeterRegistry registry) {
        gauge(registry, "executor.pool.size", BaseUnits.THREADS, "Threads in the pool", PoolStats::threads);
        gauge(registry, "executor.pool.core", BaseUnits.THREADS, "Threads kept when idle", PoolStats::coreSize);
        gauge(registry, "executor.pool.max", BaseUnits.THREADS, "Most threads allowed", PoolStats::maximumSize);
        gauge(registry, "executor.active", BaseUnits.THREADS, "Threads running a task", PoolStats::activeThreads);
        gauge(registry, "executor.queued", BaseUnits.TASKS, "Tasks in the queue", PoolStats::queued);
        gauge(registry, "executor.queue.remaining", BaseUnits.TASKS, "Room in the queue", PoolStats::queueRemaining);
        counter(registry, "executor.completed", "Tasks that have run", PoolStats::completed);
        counter(registry, "executor.failed", "Tasks that threw", PoolStats::failed);
        counter(registry, "executor.rejected", "Tasks handed to the rejection policy", PoolStats::rejected);
        counter(registry, "executor.dropped", "Tasks ended unstarted", PoolStats::dropped);
        if (pool.isTiming()) {
            timer(registry, "executor", "Time that tasks ran", PoolStats::runTime);
            timer(registry, "executor.idle", "Time that tasks waited", PoolStats::queueWait);
        }
    }

    private void gauge(
            MeterRegistry registry, String name, String unit, String meaning, ToDoubleFunction<PoolStats> figure) {
        Gauge.builder(name, pool, watched -> figure.applyAsDouble(watched.stats()))
                .tags(tags)
                .baseUnit(unit)
                .description(meaning)
                .register(registry);
    }

    private void counter(MeterRegistry registry, String name, String meaning, ToDoubleFunction<PoolStats> figure) {
        FunctionCounter.builder(name, pool, watched -> figure.applyAsDouble(watched.stats()))
                .tags(tags)
                .baseUnit(BaseUnits.TASKS)
                .description(meaning)
                .register(registry);
    }

    private void timer(
            MeterRegistry registry, String name, String meaning, Function<PoolStats, PoolStats.Times> times) {
        FunctionTimer.builder(
                        name,
                        pool,
                        watched -> times.apply(watched.stats()).count(),
                        watched -> seconds(times.apply(watched.stats()).total()),
                        SECONDS)
                .tags(tags)
                .description(meaning)
                .register(registry);
    }

    private static double seconds(Duration time) {
        return time.toSeconds() + time.toNanosPart() / 1e9;
    }
}
