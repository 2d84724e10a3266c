package dev.poolcraft.ctl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.poolcraft.testkit.ConcurrencyFixture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Limits that contradict each other cannot be built, and the complaint names the value. */
class Step02_05_LimitsTest extends ConcurrencyFixture {
    @ParameterizedTest
    @CsvSource({
        "0, 1, 0, false, the smallest pool",
        "4, 4, 0, false, a fixed pool",
        "0, 2147483647, 60, false, a cached pool with no bound",
        "4, 4, 1, true, a fixed pool that shrinks when idle"
    })
    void soundLimitsAreAccepted(int core, int maximum, long keepAlive, boolean coreTimesOut, String what) {
        assertThatCode(() -> new PoolLimits(core, maximum, keepAlive, coreTimesOut))
                .as("%s should be allowed", what)
                .doesNotThrowAnyException();
    }

    @ParameterizedTest
    @CsvSource({
        "-7, 4, 5, false, -7, a negative core size means nothing",
        "0, 0, 5, false, 0, a pool with no workers would never run a task",
        "9, 8, 5, false, 9, the core size cannot be above the maximum",
        "1, 4, -3, false, -3, a negative keep-alive means nothing",
        "1, 4, 0, true, 0, every worker would leave the moment it is idle and no thread would be reused"
    })
    void unsoundLimitsAreRefusedWithTheValue(
            int core, int maximum, long keepAlive, boolean coreTimesOut, String value, String why) {
        assertThatThrownBy(
                        () -> new PoolLimits(core, maximum, keepAlive, coreTimesOut),
                        "should be refused, with %s in the message: %s",
                        value,
                        why)
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(value);
    }

    @Test
    void everyCombinationOfSmallAndExtremeValuesIsJudgedRightly() {
        int[] sizes = {Integer.MIN_VALUE, -1, 0, 1, 2, Integer.MAX_VALUE};
        for (int core : sizes) {
            for (int maximum : sizes) {
                for (long keepAlive : new long[] {Long.MIN_VALUE, -1, 0, 1, 1L << 32, Long.MAX_VALUE}) {
                    assertJudged(core, maximum, keepAlive, false);
                    assertJudged(core, maximum, keepAlive, true);
                }
            }
        }
    }

    private static void assertJudged(int core, int maximum, long keepAlive, boolean coreTimesOut) {
        boolean sound = 0 <= core && Math.max(1, core) <= maximum && keepAlive >= (coreTimesOut ? 1 : 0);

        assertThat(catchThrowable(() -> new PoolLimits(core, maximum, keepAlive, coreTimesOut)))
                .as("core %d, maximum %d, keep-alive %d, core times out: %s", core, maximum, keepAlive, coreTimesOut)
                .matches(
                        thrown -> sound ? thrown == null : thrown instanceof IllegalArgumentException,
                        sound ? "is accepted" : "is refused");
    }
}
