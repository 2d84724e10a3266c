package dev.poolcraft.fetch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.testkit.ConcurrencyFixture;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import org.junit.jupiter.api.Test;

class Kata05DemoTest extends ConcurrencyFixture {

    @Test
    void theDemoShowsThePoolGrowingAndShrinking() throws Exception {
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        FetchDemo.run(new PrintStream(printed, true, UTF_8));
        assertThat(printed.toString(UTF_8))
                .containsSubsequence(
                        "[    ] a new pool",
                        "[####] six tasks",
                        "[#   ] idle",
                        "[#   ] a task threw",
                        "[#   ] one task running",
                        "[### ] core size raised",
                        "[    ] core workers allowed");
    }
}
