package dev.poolcraft.shutdown;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.testkit.ConcurrencyFixture;
import org.junit.jupiter.api.Test;

class Kata06DemoTest extends ConcurrencyFixture {

    @Test
    void theDemoCompressesATextAndEndsBothPools() throws Throwable {
        assertThat(printedBy(out -> ShutdownDemo.run(out, 32, 200)))
                .containsSubsequence(
                        "after close:   pool[TERMINATED",
                        "unpack to the same text",
                        "the running task was interrupted",
                        "3 tasks were handed back, and 3 futures are still open");
    }
}
