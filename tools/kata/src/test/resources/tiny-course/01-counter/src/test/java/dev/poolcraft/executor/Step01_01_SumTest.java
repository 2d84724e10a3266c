package dev.poolcraft.executor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.testkit.ConcurrencyFixture;
import org.junit.jupiter.api.Test;

class Step01_01_SumTest extends ConcurrencyFixture {
    @Test
    void addsTwoNumbers() {
        assertThat(Counter.sum(2, 3)).as("two and three").isEqualTo(5);
    }
}
