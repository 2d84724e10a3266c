package dev.poolcraft.queue;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.testkit.ConcurrencyFixture;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import org.junit.jupiter.api.Test;

class Kata07DemoTest extends ConcurrencyFixture {

    @Test
    void theDemoShowsEachPolicyAndAScheduler() throws Exception {
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        QueuesDemo.run(new PrintStream(printed, true, UTF_8), 100);
        assertThat(printed.toString(UTF_8))
                .containsIgnoringWhitespaces(
                        "AbortPolicy ran [1, 2], and the submitter got an exception",
                        "DiscardPolicy ran [1, 2]",
                        "DiscardOldestPolicy ran [5, 6]",
                        "CallerRunsPolicy ran [3, 4, 5, 6, 1, 2]",
                        "an alarm rang",
                        "timers were set and rang");
    }
}
