package dev.poolcraft.testkit.layering;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.lang.ArchRule;
import dev.poolcraft.testkit.ConcurrencyFixture;
import dev.poolcraft.testkit.layering.sample.ctl.Ctl;
import dev.poolcraft.testkit.layering.sample.executor.LooksUp;
import dev.poolcraft.testkit.layering.sample.queue.Wraps;
import dev.poolcraft.testkit.layering.sample.worker.LooksDown;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ArchitectureTest extends ConcurrencyFixture {
    private static final Architecture RULES = new Architecture("dev.poolcraft.testkit.layering.sample");
    private static final JavaClasses SAMPLE =
            LayeringRules.importPackagesOf(List.of(LooksUp.class, Ctl.class, LooksDown.class, Wraps.class));

    @Test
    void anImportThatPointsUpOrOutsideIsNamedAndExplained() {
        assertThat(violations(RULES.importsPointDown()))
                .hasSize(2)
                .anyMatch(line -> line.contains("LooksUp.above"))
                .anyMatch(line -> line.contains("LooksUp.outsider"));
        assertThatThrownBy(() -> RULES.importsPointDown().check(SAMPLE))
                .hasMessageContaining("declare an interface in the lower layer");
    }

    @Test
    void aCycleIsNamed() {
        assertThat(violations(RULES.noCycles())).singleElement().asString().contains("executor", "worker");
    }

    @Test
    void aJdkClassIsBannedOnlyFromTheLayerThatRebuildsItUpwards() {
        assertThat(violations(RULES.nothingRebuiltIsBorrowed()))
                .hasSize(2)
                .anyMatch(line -> line.contains("Wraps.queue"))
                .anyMatch(line -> line.contains("Executors.defaultThreadFactory"));
    }

    @Test
    void thePackedIntMayNotLeaveItsLayer() {
        assertThat(violations(RULES.packedIntStaysInCtl()))
                .hasSize(2)
                .anyMatch(line -> line.contains("Unpacks.bits"))
                .anyMatch(line -> line.contains("Ctl.word"));
    }

    @Test
    void everyRuleFailsWhenItFindsNoClasses() {
        JavaClasses none = LayeringRules.importPackagesOf(List.of());
        for (ArchRule rule : List.of(
                RULES.importsPointDown(),
                RULES.noCycles(),
                RULES.nothingRebuiltIsBorrowed(),
                RULES.packedIntStaysInCtl())) {
            assertThatThrownBy(() -> rule.check(none)).hasMessageContaining("failed to check any classes");
        }
    }

    @Test
    void classesAreReadFromWhereTheAnchorWasLoaded(@TempDir Path temp) throws Exception {
        Path folder = temp.resolve("main classes");
        Path copy = folder.resolve(Ctl.class.getName().replace('.', '/') + ".class");
        Files.createDirectories(copy.getParent());
        Files.copy(Path.of(Ctl.class.getResource("Ctl.class").toURI()), copy);

        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {folder.toUri().toURL()}, null)) {
            assertThat(LayeringRules.importPackagesOf(List.of(loader.loadClass(Ctl.class.getName()))))
                    .extracting(JavaClass::getSimpleName)
                    .containsExactly("Ctl");
        }
    }

    private static List<String> violations(ArchRule rule) {
        return rule.evaluate(SAMPLE).getFailureReport().getDetails();
    }
}
