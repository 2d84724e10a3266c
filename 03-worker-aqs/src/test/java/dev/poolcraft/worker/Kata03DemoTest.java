package dev.poolcraft.worker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.testkit.ConcurrencyFixture;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import org.junit.jupiter.api.Test;

class Kata03DemoTest extends ConcurrencyFixture {

    @Test
    void theDemoReusesWorkersAndSparesATaskUntilStop() throws Exception {
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        WorkerDemo.run(new PrintStream(printed, true, UTF_8));
        assertThat(printed.toString(UTF_8))
                .containsSubsequence(
                        "3 workers ran 10000 tasks",
                        "workers left: 1, busy: 1",
                        "STOP",
                        "the task was interrupted",
                        "workers left: 0, tasks completed: 10001");
    }
}
