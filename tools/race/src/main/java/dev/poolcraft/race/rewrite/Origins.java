package dev.poolcraft.race.rewrite;

import dev.poolcraft.race.Race;
import dev.poolcraft.race.ScenarioCode;
import dev.poolcraft.race.model.JdkCopies;
import dev.poolcraft.race.run.Origin;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;

/** Tells the scenario from the code under test. In doubt a class is watched, or its races would pass in silence. */
record Origins(Function<String, ClassNode> outlines) {

    Origin of(String name) {
        if (name.startsWith(JdkCopies.PREFIX)) {
            Origin copied = JdkCopies.originOf(JdkCopies.original(name));
            return copied == null ? Origin.JDK_LIBRARY : copied;
        }
        if (Plugins.isScenarioCode(name) || isMarked(name) || isMarked(JdkCopies.outermost(name)) || isTest(name)) {
            return Origin.SCENARIO;
        }
        ClassNode type = outlines.apply(name);
        boolean anonymous =
                type.innerClasses.stream().anyMatch(inner -> inner.name.equals(name) && inner.innerName == null);
        return anonymous && type.outerClass != null ? of(type.outerClass) : Origin.UNDER_TEST;
    }

    private boolean isMarked(String name) {
        return has(outlines.apply(name).invisibleAnnotations, Type.getDescriptor(ScenarioCode.class));
    }

    /** A test by its name, or a test or helper by having a method that takes a {@link Race}. */
    private boolean isTest(String name) {
        return name.endsWith("Test")
                || outlines.apply(name).methods.stream()
                        .anyMatch(method -> method.desc.contains(Type.getDescriptor(Race.class)));
    }

    static boolean has(@Nullable List<AnnotationNode> annotations, String descriptorEnd) {
        return annotations != null && annotations.stream().anyMatch(found -> found.desc.endsWith(descriptorEnd));
    }
}
