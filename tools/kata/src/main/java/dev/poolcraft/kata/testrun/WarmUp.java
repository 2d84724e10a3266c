package dev.poolcraft.kata.testrun;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.verify;

import dev.poolcraft.kata.compile.Build;
import dev.poolcraft.testkit.ConcurrencyFixture;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Run once by each new test JVM, so that the libraries are loaded before anyone is waiting for a verdict. */
public final class WarmUp extends ConcurrencyFixture {
    static final TestRequest REQUEST = new TestRequest(WarmUp.class.getName(), Build.EMPTY, false, Map.of());

    /** Runs this class as a test JVM would. From then on, this JVM prints nothing. */
    public static void runHere() {
        new TestRun(REQUEST, test -> {}).execute();
    }

    @Test
    void loadLibraries() throws InterruptedException {
        Runnable task = mock(Runnable.class);
        start("helper", task::run).join();
        verify(task).run();
        assertThatThrownBy(() -> assertThat(List.of(1)).as("a failure").containsExactly(2))
                .hasMessageContaining("a failure");
    }
}
