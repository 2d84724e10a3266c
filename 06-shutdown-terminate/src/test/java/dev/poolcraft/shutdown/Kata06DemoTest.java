package dev.poolcraft.shutdown;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.testkit.ConcurrencyFixture;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import org.junit.jupiter.api.Test;

class Kata06DemoTest extends ConcurrencyFixture {

    @Test
    void theDemoCompressesATextAndEndsBothPools() throws Exception {
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        ShutdownDemo.run(new PrintStream(printed, true, UTF_8), 32, 200);
        assertThat(printed.toString(UTF_8))
                .containsSubsequence(
                        "after close:   pool[TERMINATED",
                        "unpack to the same text",
                        "the running task was interrupted",
                        "3 tasks were handed back, and 3 futures are still open");
    }
}
