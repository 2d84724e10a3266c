package dev.poolcraft.race.run;

import java.util.Arrays;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Rewritten code runs only on a fiber, but a failure's cause is printed after the run, by any thread. */
final class PrintableExceptions {

    private static final Set<String> USED_TO_PRINT =
            Set.of("getMessage", "getLocalizedMessage", "getCause", "toString");

    /** Counted, because causes can form a cycle. */
    private static final int MOST_CAUSES = 20;

    /** Prints as the exception that it was made from. */
    private static final class Copy extends RuntimeException {
        private static final long serialVersionUID = 1L;

        private final String text;

        Copy(Throwable original) {
            super(original.getMessage());
            text = original.toString();
            setStackTrace(original.getStackTrace());
        }

        @Override
        @SuppressWarnings("OverrideThrowableToString") // The point is to show the original's class.
        public String toString() {
            return text;
        }
    }

    private PrintableExceptions() {}

    /** Returns the exception itself, or a copy if printing it would run rewritten code. Call it on a fiber. */
    static Throwable printable(Throwable thrown) {
        Fiber fiber = Fiber.current();
        // It stays muted, since the run is ending.
        fiber.mute();
        if (chain(thrown).noneMatch(link -> printsItself(link.getClass(), fiber.run.program))) {
            return thrown;
        }
        Throwable[] copies = chain(thrown).map(Copy::new).toArray(Throwable[]::new);
        for (int i = 1; i < copies.length; i++) {
            copies[i - 1].initCause(copies[i]);
        }
        return copies[0];
    }

    private static Stream<Throwable> chain(Throwable thrown) {
        return Stream.iterate(thrown, Objects::nonNull, Throwable::getCause).limit(MOST_CAUSES);
    }

    private static boolean printsItself(Class<?> type, Program program) {
        return program.originOf(type.getName()) != null
                && (Arrays.stream(type.getDeclaredMethods())
                                .anyMatch(method -> USED_TO_PRINT.contains(method.getName()))
                        || printsItself(type.getSuperclass(), program));
    }
}
