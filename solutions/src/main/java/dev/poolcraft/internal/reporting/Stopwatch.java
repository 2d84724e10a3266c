package dev.poolcraft.internal.reporting;

import dev.poolcraft.PoolStats;
import java.time.Duration;
import java.util.concurrent.atomic.DoubleAdder;
import java.util.concurrent.atomic.LongAccumulator;
import java.util.concurrent.atomic.LongAdder;

/** Adds up times that many threads measure. */
final class Stopwatch {
    private final LongAdder count = new LongAdder();

    /** Not a long: a million queued tasks would wait their way through 2<sup>63</sup> ns in three hours. */
    private final DoubleAdder totalNanos = new DoubleAdder();

    private final LongAccumulator longestNanos = new LongAccumulator(Math::max, 0);

    void record(long nanos) {
        count.increment();
        totalNanos.add((double) nanos);
        longestNanos.accumulate(nanos);
    }

    PoolStats.Times read() {
        double total = totalNanos.sum();
        return new PoolStats.Times(
                count.sum(),
                Duration.ofSeconds((long) (total / 1e9), (long) (total % 1e9)),
                Duration.ofNanos(longestNanos.get()));
    }
}
