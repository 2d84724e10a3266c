package dev.poolcraft.kata;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Holds the runner to the shape that docs/architecture.md describes. */
@Timeout(120)
class PackagesTest {
    private static final JavaClasses RUNNER = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.poolcraft.kata");

    @Test
    void noPackagesUseEachOther() {
        slices().matching("dev.poolcraft.kata.(*)..").should().beFreeOfCycles().check(RUNNER);
    }

    @Test
    void noModelKnowsAView() {
        noClasses()
                .that()
                .resideInAnyPackage(
                        "..kata.course",
                        "..syntax",
                        "..source",
                        "..rewrite",
                        "..lesson",
                        "..verdict",
                        "..engine",
                        "..advice")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("..display", "..html", "..player", "..ui", "..slides", "..grade", "..watch")
                .check(RUNNER);
    }
}
