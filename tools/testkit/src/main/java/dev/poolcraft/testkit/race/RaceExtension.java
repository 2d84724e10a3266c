package dev.poolcraft.testkit.race;

import dev.poolcraft.testkit.race.rewrite.RewritingLoader;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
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
        RewritingLoader loader = loaderFor(testClass, context);
        // A loader's classes have one table of sites, so its tests take turns even if JUnit runs them in parallel.
        synchronized (loader.program()) {
            WatchedSearch.explore(RaceMethod.in(loader, testClass, method.getName()), loader.program(), settings);
        }
    }

    /** The tests of one JUnit run share a loader, and so its compiled code. It is let go when that run ends. */
    private static RewritingLoader loaderFor(Class<?> testClass, ExtensionContext context) {
        ClassLoader parent = testClass.getClassLoader();
        String packages = Arrays.stream(testClass.getPackageName().split("\\.", -1))
                .limit(2)
                .collect(Collectors.joining("/", "", "/"));
        return context.getRoot()
                .getStore(LOADERS)
                .getOrComputeIfAbsent(
                        List.of(parent, packages), key -> new RewritingLoader(parent, packages), RewritingLoader.class);
    }
}
