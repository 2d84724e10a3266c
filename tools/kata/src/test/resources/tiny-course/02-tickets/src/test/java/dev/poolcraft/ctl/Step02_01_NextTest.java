package dev.poolcraft.ctl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.testkit.ConcurrencyFixture;
import org.junit.jupiter.api.Test;

class Step02_01_NextTest extends ConcurrencyFixture {
    @Test
    void startsAtOne() {
        assertThat(new Tickets().next()).isEqualTo("ticket 1");
    }
}
