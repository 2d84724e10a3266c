package dev.poolcraft.worker;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.testkit.ConcurrencyFixture;
import org.junit.jupiter.api.Test;

class Kata03DemoTest extends ConcurrencyFixture {

    @Test
    void theDemoReusesWorkersAndSparesATaskUntilStop() throws Throwable {
        assertThat(printedBy(WorkerDemo::run))
                .containsSubsequence(
                        "3 workers ran 10000 tasks",
                        "workers left: 1, busy: 1",
                        "STOP",
                        "the task was interrupted",
                        "workers left: 0, tasks completed: 10001");
    }
}
