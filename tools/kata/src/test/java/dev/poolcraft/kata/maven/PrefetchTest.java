package dev.poolcraft.kata.maven;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.kata.cli.ScratchCourse;
import dev.poolcraft.kata.course.Course;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class PrefetchTest {
    @Test
    void everyModuleOfTheBuildTakesPartWithATestForSurefireToRun(@TempDir Path stage) throws Exception {
        Course course = Course.at(ScratchCourse.CHECKOUT);

        new Prefetch(course, new PrintWriter(Writer.nullWriter())).layOut(stage);

        String modules =
                StringUtils.substringBetween(Files.readString(stage.resolve("pom.xml")), "<modules>", "</modules>");
        assertThat(StringUtils.substringsBetween(modules, "<module>", "</module>"))
                .isNotEmpty()
                .allSatisfy(module -> {
                    assertThat(stage.resolve(module).resolve("pom.xml"))
                            .hasSameTextualContentAs(
                                    course.root().resolve(module).resolve("pom.xml"));
                    assertThat(stage.resolve(module).resolve("src/test/java"))
                            .isDirectoryContaining("glob:**Test.java");
                });
    }
}
