package dev.poolcraft.ctl;

/** A first guess at how many threads a pool needs. */
public final class Sizing {
    private Sizing() {}

    /**
     * Returns cores &times; utilisation &times; (1 + wait &divide; compute), rounded to the nearest whole number and
     * kept between 1 and {@link Ctl#MAX_WORKERS}.
     *
     * @param cores the cores to use, at least 1
     * @param utilisation the share of them to keep busy: above 0, at most 1
     * @param waitNanos the time that a typical task spends blocked, zero or more
     * @param computeNanos the time that it spends on a core, above zero
     * @throws IllegalArgumentException if an argument is out of range, with its value in the message
     */
    public static int threadsFor(int cores, double utilisation, long waitNanos, long computeNanos) {
        require(cores >= 1, "cores must be at least 1, but is " + cores);
        require(
                utilisation > 0 && utilisation <= 1,
                "utilisation must be above 0 and at most 1, but is " + utilisation);
        require(waitNanos >= 0, "the wait must not be negative, but is " + waitNanos + " ns");
        require(computeNanos > 0, "the compute time must be above 0, but is " + computeNanos + " ns");
        long threads = Math.round(cores * utilisation * (1 + (double) waitNanos / computeNanos));
        return (int) Math.max(1, Math.min(threads, Ctl.MAX_WORKERS));
    }

    private static void require(boolean condition, String complaint) {
        if (!condition) {
            throw new IllegalArgumentException(complaint);
        }
    }
}
