package dev.poolcraft.ctl;

import static dev.poolcraft.ctl.RunState.RUNNING;
import static dev.poolcraft.ctl.RunState.SHUTDOWN;
import static dev.poolcraft.ctl.RunState.STOP;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.poolcraft.ctl.Ctl.Snapshot;
import dev.poolcraft.testkit.ConcurrencyFixture;
import java.lang.reflect.Field;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import org.junit.jupiter.api.Test;

/** What the lesson says about the control word and about the JDK, run. */
class Kata02ClaimsTest extends ConcurrencyFixture {
    @Test
    void mythTheLimitIsTwoToThe29Workers() {
        int full = CtlBits.pack(RUNNING, (1 << 29) - 1);

        assertThat(CtlBits.countOf(full)).isEqualTo(Ctl.MAX_WORKERS).isEqualTo(536_870_911);
        assertThat(full + 1).as("one more worker").isEqualTo(CtlBits.pack(SHUTDOWN, 0));
        assertThatThrownBy(() -> new Ctl(RUNNING, 1 << 29)).hasMessageContaining("536870912");
    }

    @Test
    void removingAWorkerThatWasNeverCountedMovesTheStateBackwards() {
        assertThat(CtlBits.pack(STOP, 0) - 1).isEqualTo(CtlBits.pack(SHUTDOWN, Ctl.MAX_WORKERS));
    }

    @Test
    void aCountThatWentAwayAndCameBackStillMatches() {
        Ctl ctl = new Ctl(RUNNING, 2);
        Snapshot seen = ctl.read();
        ctl.removeWorker();
        ctl.tryAddWorker(ctl.read());

        assertThat(ctl.tryAddWorker(seen)).isTrue();
        assertThat(ctl.workerCount()).isEqualTo(3);
    }

    @Test
    void theJdksCapacityIsNowCalledCountMask() {
        assertThat(ThreadPoolExecutor.class.getDeclaredFields())
                .extracting(Field::getName)
                .contains("ctl", "COUNT_BITS", "COUNT_MASK")
                .doesNotContain("CAPACITY");
    }

    @Test
    void theJdkRefusesACoreSizeAboveTheMaximumSoItsSettersNeedTheRightOrder() {
        ThreadPoolExecutor jdk = stopAfterTest(new ThreadPoolExecutor(2, 4, 0, SECONDS, new LinkedBlockingQueue<>(1)));

        assertThatThrownBy(() -> jdk.setCorePoolSize(8)).isInstanceOf(IllegalArgumentException.class);

        jdk.setMaximumPoolSize(16);
        jdk.setCorePoolSize(8);
        assertThat(jdk.getCorePoolSize()).isEqualTo(8);
    }
}
