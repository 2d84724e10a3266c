package dev.poolcraft.kata.jvm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.verify;

import dev.poolcraft.testkit.ConcurrencyFixture;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Run once by each new test JVM, so that the libraries are loaded before anyone is waiting for a verdict. */
final class WarmUp extends ConcurrencyFixture {

    @Test
    void loadLibraries() throws InterruptedException {
        Runnable task = mock(Runnable.class);
        start("helper", task::run).join();
        verify(task).run();
        assertThatThrownBy(() -> assertThat(List.of(1)).as("a failure").containsExactly(2))
                .hasMessageContaining("a failure");
    }
}
