package dev.poolcraft.dispatch.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.testkit.ConcurrencyFixture;
import org.junit.jupiter.api.Test;

class Kata04DemoTest extends ConcurrencyFixture {

    @Test
    void theDemoShowsHowTheQueueShapesGrowth() throws Throwable {
        assertThat(printedBy(DispatchDemo::run))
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
