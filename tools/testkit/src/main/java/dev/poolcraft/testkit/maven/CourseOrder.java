package dev.poolcraft.testkit.maven;

import java.util.Comparator;
import org.junit.jupiter.api.ClassDescriptor;
import org.junit.jupiter.api.ClassOrderer;
import org.junit.jupiter.api.ClassOrdererContext;

/** Runs a kata's steps in order, and then the tests that need the whole kata solved. */
final class CourseOrder implements ClassOrderer {

    @Override
    public void orderClasses(ClassOrdererContext context) {
        context.getClassDescriptors()
                .sort(Comparator.comparing(
                                (ClassDescriptor test) -> !nameOf(test).startsWith("Step"))
                        .thenComparing(CourseOrder::nameOf));
    }

    private static String nameOf(ClassDescriptor test) {
        return test.getTestClass().getSimpleName();
    }
}
