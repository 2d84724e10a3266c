package dev.poolcraft.race;

import dev.poolcraft.race.rewrite.RewritingLoader;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.platform.commons.support.AnnotationSupport;

/** Runs a {@link RaceTest} in place of JUnit's one call to it. */
final class RaceExtension implements InvocationInterceptor, ParameterResolver {

    private static final ExtensionContext.Namespace LOADERS = ExtensionContext.Namespace.create(RaceExtension.class);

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
        Method method = call.getExecutable();
        RaceTest annotation =
                AnnotationSupport.findAnnotation(method, RaceTest.class).orElseThrow();
        RaceSettings settings = RaceSettings.of(annotation, method.getName(), context::getConfigurationParameter);
        if (settings.stress().isPresent()) {
            StressRace.loop(
                    RaceMethod.in(testClass.getClassLoader(), testClass, method.getName()),
                    settings.stress().get());
            return;
        }
        ExtensionContext.Store loaders = context.getRoot().getStore(LOADERS);
        try {
            explore(testClass, method, settings, loaders);
        } catch (RunExecutor.Interference inDoubt) {
            explore(testClass, method, settings.oneScheduleAtATime(), loaders);
        }
    }

    private static void explore(
            Class<?> testClass, Method method, RaceSettings settings, ExtensionContext.Store loaders) throws Throwable {
        Scope scope = Scope.of(testClass, settings);
        RewritingLoader loader = loaders.getOrComputeIfAbsent(scope, Scope::newLoader, RewritingLoader.class);
        // A loader's classes have one table of sites, so its tests take turns even if JUnit runs them in parallel.
        synchronized (loader.program()) {
            try {
                WatchedSearch.explore(RaceMethod.in(loader, testClass, method.getName()), loader.program(), settings);
            } catch (AssertionError verdict) {
                throw verdict;
            } catch (RuntimeException | Error noVerdict) {
                // It may have cut a class initialiser short, and the next test would only hear that the class is
                // missing.
                loaders.remove(scope);
                throw noVerdict;
            }
        }
    }
}
