package dev.poolcraft.ctl;

import dev.poolcraft.testkit.Gap;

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
        throw Gap.open("02.6");
    }
}
