package dev.poolcraft.queue;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.testkit.ConcurrencyFixture;
import org.junit.jupiter.api.Test;

class Kata07DemoTest extends ConcurrencyFixture {

    @Test
    void theDemoShowsEachPolicyAndAScheduler() throws Throwable {
        assertThat(printedBy(out -> QueuesDemo.run(out, 100)))
                .containsIgnoringWhitespaces(
                        "AbortPolicy ran [1, 2], and the submitter got an exception",
                        "DiscardPolicy ran [1, 2]",
                        "DiscardOldestPolicy ran [5, 6]",
                        "CallerRunsPolicy ran [3, 4, 5, 6, 1, 2]",
                        "an alarm rang",
                        "timers were set and rang");
    }
}
