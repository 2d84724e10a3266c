package dev.poolcraft.kata.testrun;

import static dev.poolcraft.kata.cli.ScratchCourse.COUNTER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.kata.cli.ScratchCourse;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
@Timeout(120)
class CaughtExceptionsTest {
    @Test
    void aHangNamesTheExceptionThatWasSwallowedBeforeIt(@TempDir Path folder) throws IOException {
        ScratchCourse course = ScratchCourse.tiny(folder).edit(COUNTER, "throw Gap.open(\"01.1\");", """
                try {
                    new java.util.concurrent.locks.ReentrantLock().newCondition().signalAll();
                } catch (RuntimeException swallowed) {
                    first++;
                }
                new java.util.concurrent.Semaphore(0).acquireUninterruptibly();
                return 0;""");

        assertThat(course.kata("check", "1.1").out())
                .contains("The test is stuck")
                .containsPattern("Counter.java:\\d+ threw IllegalMonitorStateException")
                .containsPattern("the catch at Counter.java:\\d+ caught it");
    }
}
