package dev.poolcraft.ctl;

import static dev.poolcraft.ctl.RunState.RUNNING;
import static dev.poolcraft.ctl.RunState.STOP;
import static dev.poolcraft.ctl.RunState.TERMINATED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.poolcraft.testkit.ConcurrencyFixture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The state's ordinal sits in the top three bits, and the count in the other 29. */
class Step02_02_PackingTest extends ConcurrencyFixture {
    private static final int[] COUNTS = {0, 1, 5, 1 << 28, (1 << 29) - 1};

    @Test
    void theStateGoesOnTopOfTheCount() {
        assertThat(Words.bits(CtlBits.pack(RUNNING, 0)))
                .as("RUNNING, no workers")
                .isEqualTo("000 " + "0".repeat(29));
        assertThat(Words.bits(CtlBits.pack(STOP, 5)))
                .as("STOP, five workers")
                .isEqualTo("010 " + "0".repeat(26) + "101");
        assertThat(Words.bits(CtlBits.pack(TERMINATED, 0)))
                .as("TERMINATED, no workers")
                .isEqualTo("100 " + "0".repeat(29));
    }

    @ParameterizedTest
    @EnumSource
    void theStateComesBackWhateverTheCount(RunState state) {
        for (int count : COUNTS) {
            int word = CtlBits.pack(state, count);
            assertThatCode(() -> CtlBits.stateOf(word))
                    .as("stateOf(%s): mind that a word whose top bit is set is a negative int", Words.bits(word))
                    .doesNotThrowAnyException();
            assertThat(CtlBits.stateOf(word))
                    .as("stateOf(%s)", Words.bits(word))
                    .isEqualTo(state);
        }
    }

    @ParameterizedTest
    @EnumSource
    void theCountComesBackWhateverTheState(RunState state) {
        for (int count : COUNTS) {
            int word = CtlBits.pack(state, count);
            assertThat(CtlBits.countOf(word))
                    .as("countOf(%s) should keep all 29 count bits and no state bit", Words.bits(word))
                    .isEqualTo(count);
        }
    }
}
