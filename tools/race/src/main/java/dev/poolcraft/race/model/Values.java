package dev.poolcraft.race.model;

import dev.poolcraft.race.run.Fiber;
import dev.poolcraft.race.run.Program;
import java.lang.reflect.Array;
import java.util.Collection;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Describes a value for the report without calling its {@code toString}, which may take locks or vary. */
final class Values {

    /** Beyond this an int is probably packed bits, which read better in hexadecimal. */
    private static final int LARGEST_PLAIN_INT = 1 << 28;

    private static final int LONGEST_TEXT = 20;
    private static final int MOST_ELEMENTS = 4;

    private Values() {}

    static String describe(long value, char type) {
        if (type == 'Z') {
            return Boolean.toString(value != 0);
        }
        boolean packed = type == 'I' && Math.abs(value) >= LARGEST_PLAIN_INT;
        return packed ? String.format("0x%08x", (int) value) : Long.toString(value);
    }

    static String describe(@Nullable Object value) {
        if (value == null || value instanceof Boolean || (value instanceof Number && isJdks(value))) {
            return String.valueOf(value);
        }
        if (value instanceof Enum<?> constant) {
            return constant.name();
        }
        if (value instanceof ModelThread thread) {
            return thread.column();
        }
        if (value instanceof String text) {
            return '"' + (text.length() <= LONGEST_TEXT ? text : text.substring(0, LONGEST_TEXT) + "...") + '"';
        }
        Class<?> type = value.getClass();
        if (value instanceof Throwable) {
            return Program.simpleName(type.getName());
        }
        String name = type.isArray() ? "array" : Program.simpleName(type.getName());
        if (type.isSynthetic() || type.isAnonymousClass()) {
            name = value instanceof Runnable || value instanceof Callable ? "task" : "object";
        }
        return Fiber.evenIfDiscarded().run.trace.state.nameOf(value, name);
    }

    /** What an atomic, an array or one of the JDK's collections holds. Anything else is described as itself. */
    static String content(@Nullable Object value) {
        if (value == null || !hasContent(value)) {
            return describe(value);
        }
        if (value instanceof AtomicBoolean flag) {
            return describe(flag.get());
        }
        if (value instanceof AtomicReference<?> reference) {
            return describe(reference.get());
        }
        if (value instanceof Collection<?> collection) {
            return elements(collection.stream(), collection.size());
        }
        if (value instanceof Map<?, ?> map) {
            return elements(map.keySet().stream(), map.size());
        }
        if (value.getClass().isArray()) {
            int length = Array.getLength(value);
            return elements(IntStream.range(0, length).mapToObj(index -> Array.get(value, index)), length);
        }
        return describe(value);
    }

    /** Whether {@link #content} says more than which object it is. */
    static boolean hasContent(Object value) {
        // A wrapper or a view, whose class is nested, may lead into the code under test.
        boolean container = value instanceof Collection || value instanceof Map;
        return value.getClass().isArray()
                || (isJdks(value)
                        && container
                        && !value.getClass().isMemberClass()
                        && !value.getClass().isAnonymousClass())
                || value instanceof AtomicBoolean
                || value instanceof AtomicReference
                || (isJdks(value) && value instanceof Number);
    }

    private static boolean isJdks(Object value) {
        return value.getClass().getClassLoader() == null;
    }

    private static String elements(Stream<?> elements, int count) {
        return elements.limit(MOST_ELEMENTS)
                .map(Values::describe)
                .collect(Collectors.joining(", ", "[", count > MOST_ELEMENTS ? ", ... " + count + " in all]" : "]"));
    }
}
