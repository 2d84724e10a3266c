package dev.poolcraft.kata.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
@Timeout(120)
class LabCommandTest {
    @Test
    void aMissingPackageIsNamedWithTheCommandThatRestoresIt(@TempDir Path scratch) throws Exception {
        ScratchCourse course = ScratchCourse.real(scratch);
        PathUtils.deleteDirectory(course.root().resolve("07-queues-policies/src/main/java/dev/poolcraft/policy"));

        ScratchCourse.Result result = course.kata("lab", "--mine");

        assertThat(result.exitCode()).isEqualTo(2);
        assertThat(result.out() + result.err())
                .contains("AbortPolicy", "is missing", "./kata reset 07.10")
                .doesNotContain("LayersPool");
    }
}
