package dev.poolcraft.race.model;

import dev.poolcraft.race.run.Fiber;
import dev.poolcraft.race.run.VirtualClock;
import java.time.Instant;
import java.util.concurrent.TimeUnit;

/** Reads the virtual clock in place of the real ones. */
public final class TimeCalls {

    /** Not zero, so that code which mistakes {@code nanoTime} for a duration goes wrong here too. */
    private static final long NANO_ORIGIN = 1_000_000_000_000L;

    private static final Instant START = Instant.parse("2030-01-01T00:00:00Z");

    private TimeCalls() {}

    @StandsFor(value = System.class, step = false)
    public static long nanoTime() {
        return NANO_ORIGIN + read();
    }

    @StandsFor(value = System.class, step = false)
    public static long currentTimeMillis() {
        return now().toEpochMilli();
    }

    @StandsFor(value = Instant.class, step = false)
    public static Instant now() {
        return START.plusNanos(read());
    }

    private static long read() {
        return Fiber.current().readClock();
    }

    static long deadlineIn(long nanos) {
        return Fiber.current().run.clock.deadlineIn(nanos);
    }

    static long deadlineAt(long epochMillis) {
        return deadlineIn(TimeUnit.MILLISECONDS.toNanos(Math.max(0, epochMillis) - currentTimeMillis()));
    }

    /** For {@code wait} and {@code join}, where a time of zero means no limit. */
    static long deadlineOrNever(long millis, int nanos) {
        long total = nanos(millis, nanos);
        return total == 0 ? VirtualClock.NEVER : deadlineIn(total);
    }

    static long nanos(long millis, int nanos) {
        if (millis < 0 || nanos < 0 || nanos > 999_999) {
            throw new IllegalArgumentException("Not a valid time-out: " + millis + " ms and " + nanos + " ns");
        }
        return Math.min(TimeUnit.MILLISECONDS.toNanos(millis), Long.MAX_VALUE - nanos) + nanos;
    }
}
