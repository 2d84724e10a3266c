package dev.poolcraft.ctl;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.testkit.ConcurrencyFixture;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import org.junit.jupiter.api.Test;

class Kata02DemoTest extends ConcurrencyFixture {
    @Test
    void theLimitHoldsAndOneThreadTidies() throws Exception {
        ByteArrayOutputStream output = new ByteArrayOutputStream();

        new CtlDemo(new PrintStream(output, true, UTF_8)).run();

        assertThat(output.toString(UTF_8))
                .containsSubsequence(
                        "at most 5 workers",
                        "admitted: 5",
                        "STOP       5  shutdown again",
                        "chosen: 1",
                        "TERMINATED 0");
    }
}
