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
 * @param constructors that of the test's class, after those of the classes whose instances enclose it
 */
record RaceMethod(Class<?> testClass, Method method, List<Method> setUps, List<Constructor<?>> constructors)
        implements ScheduledRace.Body {

    /** Finds the method in the copy of its class that {@code loader} gives. */
    static RaceMethod in(ClassLoader loader, Class<?> testClass, String methodName)
            throws ReflectiveOperationException {
        Class<?> copy = loader.loadClass(testClass.getName());
        Method method = ReflectionSupport.findMethod(copy, methodName, Race.class)
                .orElseThrow(() -> new IllegalArgumentException(
                        "A @RaceTest method takes one parameter, a Race, and " + methodName + " does not."));
        List<Method> setUps =
                AnnotationSupport.findAnnotatedMethods(copy, BeforeEach.class, HierarchyTraversalMode.TOP_DOWN).stream()
                        .filter(setUp -> setUp.getParameterCount() == 0)
                        .toList();
        method.setAccessible(true);
        setUps.forEach(setUp -> setUp.setAccessible(true));
        return new RaceMethod(copy, method, setUps, constructorsOf(copy));
    }

    private static List<Constructor<?>> constructorsOf(Class<?> type) throws NoSuchMethodException {
        boolean isInner = type.isMemberClass() && !Modifier.isStatic(type.getModifiers());
        List<Constructor<?>> all = new ArrayList<>(isInner ? constructorsOf(type.getEnclosingClass()) : List.of());
        Constructor<?> own =
                isInner ? type.getDeclaredConstructor(type.getEnclosingClass()) : type.getDeclaredConstructor();
        own.setAccessible(true);
        all.add(own);
        return all;
    }

    @Override
    public void run(Race race) throws Throwable {
        try {
            Object instance = constructors.get(0).newInstance();
            for (int i = 1; i < constructors.size(); i++) {
                instance = constructors.get(i).newInstance(instance);
            }
            for (Method setUp : setUps) {
                setUp.invoke(instance);
            }
            method.invoke(instance, race);
        } catch (InvocationTargetException e) {
            throw e.getCause();
        }
    }

    @Override
    public String toString() {
        return testClass.getSimpleName() + "." + method.getName();
    }
}
