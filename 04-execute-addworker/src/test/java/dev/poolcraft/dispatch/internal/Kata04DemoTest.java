package dev.poolcraft.dispatch.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.testkit.ConcurrencyFixture;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import org.junit.jupiter.api.Test;

class Kata04DemoTest extends ConcurrencyFixture {

    @Test
    void theDemoShowsHowTheQueueShapesGrowth() throws Exception {
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        DispatchDemo.run(new PrintStream(printed, true, UTF_8));
        assertThat(printed.toString(UTF_8))
                .containsSubsequence(
                        "task 2: first task of worker 2",
                        "task 3: queued",
                        "task 5: first task of worker 3",
                        "task 7: refused",
                        "workers: 4, tasks run: 6",
                        "task 1: queued, and the recheck started a worker",
                        "workers: 1, tasks run: 7",
                        "task 5: refused",
                        "workers: 4, tasks run: 4");
    }
}
