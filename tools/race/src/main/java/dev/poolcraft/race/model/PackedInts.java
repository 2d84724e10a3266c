package dev.poolcraft.race.model;

import dev.poolcraft.race.run.Fiber;
import dev.poolcraft.race.run.Program;
import dev.poolcraft.race.run.Site;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.IntFunction;

/**
 * Shows an {@code AtomicInteger} that holds several values as those values, such as "(count 1, state STOP)". If a class
 * {@code X} uses one, the static methods {@code …Of(int)} of a class {@code XBits} beside it take it apart.
 */
final class PackedInts {
    private static final StackWalker STACK = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

    private static final ClassValue<List<Method>> DECODERS = new ClassValue<>() {
        @Override
        protected List<Method> computeValue(Class<?> user) {
            try {
                return Arrays.stream(Class.forName(user.getName() + "Bits", false, user.getClassLoader())
                                .getDeclaredMethods())
                        .filter(PackedInts::isDecoder)
                        .sorted(Comparator.comparing(Method::getName))
                        .toList();
            } catch (ClassNotFoundException notPacked) {
                return List.of();
            }
        }
    };

    private PackedInts() {}

    private static boolean isDecoder(Method method) {
        return Modifier.isStatic(method.getModifiers())
                && method.getName().endsWith("Of")
                && List.of(method.getParameterTypes()).equals(List.of(int.class))
                && method.trySetAccessible();
    }

    /** Describes the value of the call that has just returned, and what it left in the atomic if that is news. */
    static String describeCall(Site site, long value, int content, Fiber fiber) {
        List<Method> decoders = DECODERS.get(caller(fiber.run.program));
        if (decoders.isEmpty()) {
            return Values.describe(value, site.valueType());
        }
        if (site.valueType() == 'I') {
            return describe((int) value, decoders, fiber);
        }
        String result = Values.describe(value, site.valueType());
        return site.wrote(value == 0) ? result + ", now " + describe(content, decoders, fiber) : result;
    }

    /** Describes the values of an atomic that the calling code uses, at any later time in this run. */
    static IntFunction<String> decoderOfCaller() {
        List<Method> decoders = DECODERS.get(caller(Fiber.evenIfDiscarded().run.program));
        Map<Integer, String> known = new HashMap<>();
        return word -> decoders.isEmpty()
                ? Values.describe(word, 'I')
                : known.computeIfAbsent(word, unused -> describe(word, decoders, Fiber.evenIfDiscarded()));
    }

    private static Class<?> caller(Program program) {
        return STACK.walk(frames -> frames.filter(frame -> program.originOf(frame.getClassName()) != null)
                        .findFirst())
                .orElseThrow()
                .getDeclaringClass();
    }

    private static String describe(int word, List<Method> decoders, Fiber fiber) {
        // The decoders are rewritten code, and any step of theirs would put a replay out of count.
        fiber.mute();
        try {
            StringJoiner parts = new StringJoiner(", ", "(", ")");
            for (Method decoder : decoders) {
                parts.add(decoder.getName().replaceFirst("Of$", " ") + Values.describe(decoder.invoke(null, word)));
            }
            return parts.toString();
        } catch (ReflectiveOperationException notAValidWord) {
            return Values.describe(word, 'I');
        } finally {
            fiber.unmute();
        }
    }
}
