package dev.poolcraft.race;

import dev.poolcraft.race.model.ScheduledRace;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.commons.support.HierarchyTraversalMode;
import org.junit.platform.commons.support.ReflectionSupport;

/**
 * A race test's method, ready to be run again and again on fresh instances of its class.
 *
 * @param classes the test's class, after those whose instances enclose it
 */
record RaceMethod(Class<?> testClass, Method method, List<Fixture> classes) implements ScheduledRace.Body {

    /** How an instance of one class is made and set up. */
    record Fixture(Constructor<?> constructor, List<Method> setUps) {}

    /** Finds the method in the copy of its class that {@code loader} gives. */
    static RaceMethod in(ClassLoader loader, Class<?> testClass, String methodName)
            throws ReflectiveOperationException {
        Class<?> copy = loader.loadClass(testClass.getName());
        Method method = ReflectionSupport.findMethod(copy, methodName, Race.class)
                .orElseThrow(() -> new IllegalArgumentException(
                        "A @RaceTest method takes one parameter, a Race, and " + methodName + " does not."));
        method.setAccessible(true);
        return new RaceMethod(copy, method, fixturesOf(copy));
    }

    private static List<Fixture> fixturesOf(Class<?> type) throws NoSuchMethodException {
        boolean isInner = type.isMemberClass() && !Modifier.isStatic(type.getModifiers());
        List<Fixture> all = new ArrayList<>(isInner ? fixturesOf(type.getEnclosingClass()) : List.of());
        Constructor<?> own =
                isInner ? type.getDeclaredConstructor(type.getEnclosingClass()) : type.getDeclaredConstructor();
        own.setAccessible(true);
        List<Method> setUps =
                AnnotationSupport.findAnnotatedMethods(type, BeforeEach.class, HierarchyTraversalMode.TOP_DOWN).stream()
                        .filter(setUp -> setUp.getParameterCount() == 0)
                        .toList();
        setUps.forEach(setUp -> setUp.setAccessible(true));
        all.add(new Fixture(own, setUps));
        return all;
    }

    @Override
    public void run(Race race) throws Throwable {
        try {
            Object[] instances = new Object[classes.size()];
            for (int i = 0; i < instances.length; i++) {
                Constructor<?> constructor = classes.get(i).constructor();
                instances[i] = i == 0 ? constructor.newInstance() : constructor.newInstance(instances[i - 1]);
            }
            for (int i = 0; i < instances.length; i++) {
                for (Method setUp : classes.get(i).setUps()) {
                    setUp.invoke(instances[i]);
                }
            }
            method.invoke(instances[instances.length - 1], race);
        } catch (InvocationTargetException e) {
            throw e.getCause();
        }
    }

    @Override
    public String toString() {
        return testClass.getSimpleName() + "." + method.getName();
    }
}
