package dev.poolcraft.race;

import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;

/** Runs a {@link RaceTest} in place of JUnit's one call to it. */
final class RaceExtension implements InvocationInterceptor, ParameterResolver {

    private static final ExtensionContext.Namespace NAMESPACE = ExtensionContext.Namespace.create(RaceExtension.class);

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        return parameter.getParameter().getType() == Race.class;
    }

    /** JUnit's own call is skipped, so its argument is never used. */
    @Override
    public @Nullable Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
        return null;
    }

    @Override
    public void interceptTestMethod(
            Invocation<Void> invocation, ReflectiveInvocationContext<Method> call, ExtensionContext context)
            throws Throwable {
        invocation.skip();
        Class<?> testClass = context.getRequiredTestClass();
        String method = call.getExecutable().getName();
        RaceSettings settings = RaceSettings.of(call.getExecutable(), context::getConfigurationParameter);
        if (settings.stress().isPresent()) {
            StressRace.loop(
                    RaceMethod.in(testClass.getClassLoader(), testClass, method),
                    settings.stress().get());
        } else {
            context.getRoot()
                    .getStore(NAMESPACE)
                    .getOrComputeIfAbsent(Explorer.class, unused -> new Explorer(), Explorer.class)
                    .explore(testClass, method, settings);
        }
    }
}
