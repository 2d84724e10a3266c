package dev.poolcraft.testkit.layering;

import com.tngtech.archunit.ArchConfiguration;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.Location;
import java.net.URI;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** The rules of the architecture as tests. A subclass only says which packages of main code they apply to. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public abstract class LayeringRules {
    private final Architecture architecture = new Architecture("dev.poolcraft");
    private final List<Class<?>> anchors;
    private @Nullable JavaClasses mainCode;

    /**
     * Checks the package of each anchor, subpackages included. Only the folder or jar that the anchor was loaded from
     * is read, which leaves out tests in the same package.
     */
    protected LayeringRules(Class<?>... anchors) {
        this.anchors = List.of(anchors);
    }

    @Test
    void aLayerUsesOnlyLayersBelowIt() {
        architecture.importsPointDown().check(mainCode());
    }

    @Test
    void packagesFormNoCycle() {
        architecture.noCycles().check(mainCode());
    }

    @Test
    void whatWeRebuildIsNotBorrowedFromTheJdk() {
        architecture.nothingRebuiltIsBorrowed().check(mainCode());
    }

    @Test
    void onlyTheCtlLayerHandlesThePackedInt() {
        architecture.packedIntStaysInCtl().check(mainCode());
    }

    private JavaClasses mainCode() {
        if (mainCode == null) {
            mainCode = importPackagesOf(anchors);
        }
        return mainCode;
    }

    static JavaClasses importPackagesOf(List<Class<?>> anchors) {
        List<Location> folders = anchors.stream().map(LayeringRules::folderOf).toList();
        return ArchConfiguration.withThreadLocalScope(configuration -> {
            // The rules go by names, and reading half the JDK would take seconds.
            configuration.setResolveMissingDependenciesFromClassPath(false);
            return new ClassFileImporter().importLocations(folders);
        });
    }

    private static Location folderOf(Class<?> anchor) {
        String file = Objects.requireNonNull(anchor.getResource(anchor.getSimpleName() + ".class"))
                .toString();
        return Location.of(URI.create(file.substring(0, file.lastIndexOf('/') + 1)));
    }
}
