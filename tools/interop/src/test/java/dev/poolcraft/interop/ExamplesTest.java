package dev.poolcraft.interop;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the statements in the manual, today's and the first release's. Its classes are {@link SpringBootTest}'s to run. */
@Timeout(120)
class ExamplesTest {

    static Stream<Example> examples() throws Exception {
        return Stream.of(
                        Example.on("library.md"),
                        Example.on("migrating.md"),
                        Example.on("frameworks.md"),
                        Example.released("library.md"),
                        Example.released("migrating.md"))
                .flatMap(List::stream)
                .filter(example -> !example.isClass());
    }

    @ParameterizedTest
    @MethodSource("examples")
    void runs(Example example, @TempDir Path folder) throws Exception {
        Class<?> statements = example.compileInto(folder).loadClass("Statements");
        assertThat(statements.desiredAssertionStatus()).isTrue();
        statements.getMethod("run").invoke(null);
    }
}
