package dev.poolcraft.testkit;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Method;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.MethodOrdererContext;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;

/** Runs a class's tests from top to bottom, so that a learner meets the plainest failure first. */
final class SourceOrder implements MethodOrderer {
    @Override
    public void orderMethods(MethodOrdererContext context) {
        Map<Class<?>, List<String>> names = new HashMap<>();
        context.getMethodDescriptors().sort(Comparator.comparingInt(test -> {
            Method method = test.getMethod();
            return names.computeIfAbsent(method.getDeclaringClass(), SourceOrder::methodNamesOf)
                    .indexOf(method.getName());
        }));
    }

    /** Reflection shuffles methods, but the class file has them as they were written. */
    private static List<String> methodNamesOf(Class<?> type) {
        try (InputStream file = type.getResourceAsStream("/" + type.getName().replace('.', '/') + ".class")) {
            ClassNode node = new ClassNode();
            new ClassReader(Objects.requireNonNull(file)).accept(node, ClassReader.SKIP_CODE);
            return node.methods.stream().map(method -> method.name).toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
