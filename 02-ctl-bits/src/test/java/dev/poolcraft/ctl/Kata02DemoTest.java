package dev.poolcraft.ctl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.testkit.ConcurrencyFixture;
import org.junit.jupiter.api.Test;

class Kata02DemoTest extends ConcurrencyFixture {
    @Test
    void theLimitHoldsAndOneThreadTidies() throws Throwable {
        assertThat(printedBy(out -> new CtlDemo(out).run()))
                .containsSubsequence(
                        "at most 5 workers",
                        "admitted: 5",
                        "STOP       5  shutdown again",
                        "chosen: 1",
                        "TERMINATED 0");
    }
}
