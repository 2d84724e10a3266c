package dev.poolcraft.race.model;

import dev.poolcraft.race.run.Fiber;
import java.util.Objects;
import java.util.regex.Pattern;

/** What calls of a {@code StampedLock}, {@code Phaser} or {@code Exchanger} mean, beyond ordering one another. */
final class Synchronizers {

    private static final Pattern LOCKS =
            Pattern.compile("(try)?(ConvertTo)?([rR]ead|[wW]rite)?[lL]ock(Interruptibly)?");
    private static final Pattern UNLOCKS = Pattern.compile("(tryU|u)nlock.*|tryConvertToOptimisticRead");

    private Synchronizers() {}

    /** The object whose state a call uses: a view stands for its lock, and phasers may form a tree. */
    static Object stateOf(Object receiver) {
        for (Class<?> type = receiver.getClass(); type != null; type = type.getSuperclass()) {
            if (type.getName().endsWith("java.util.concurrent.Phaser")) {
                return type;
            }
            if (type.getName().contains("java.util.concurrent.locks.StampedLock$")) {
                return Objects.requireNonNull(Fields.read(Fields.declared(type, "this$0"), receiver));
            }
        }
        return receiver;
    }

    /** Called after a call. One that {@code failed} returned false or a stamp of zero. */
    static void returned(Fiber fiber, Object receiver, String method, boolean failed) {
        // Such reads race with the writer by design. If nothing validates them, the promise that they break shows it.
        fiber.readsOptimistically = method.endsWith("OptimisticRead");
        boolean locks = LOCKS.matcher(method).matches();
        if (!failed && (locks || UNLOCKS.matcher(method).matches())) {
            ModelThread.current().locks.set(stateOf(receiver), locks);
        }
    }
}
