package dev.poolcraft.fetch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.testkit.ConcurrencyFixture;
import org.junit.jupiter.api.Test;

class Kata05DemoTest extends ConcurrencyFixture {

    @Test
    void theDemoShowsThePoolGrowingAndShrinking() throws Throwable {
        assertThat(printedBy(FetchDemo::run))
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
