package dev.poolcraft.race.model;

import dev.poolcraft.race.run.Fiber;
import java.util.Collection;
import java.util.Map;
import java.util.stream.BaseStream;
import org.jspecify.annotations.Nullable;

/** Called where rewritten code allocates, in a test that injects faults. */
public final class FaultHooks {

    private FaultHooks() {}

    public static void allocate(boolean inLibrary) {
        Fiber fiber = Fiber.current();
        fiber.run.faults.allocate(fiber, inLibrary);
    }

    /** Small numbers come from a cache. */
    public static void box(long value, boolean inLibrary) {
        if (value != (byte) value) {
            allocate(inLibrary);
        }
    }

    /** Before a call that adds to, walks or copies its receiver. A JDK class with no copy fails before it begins. */
    public static void call(@Nullable Object receiver, boolean inLibrary) {
        if (receiver != null
                && receiver.getClass().getClassLoader() == null
                && (receiver instanceof Collection
                        || receiver instanceof Map
                        || receiver instanceof CharSequence
                        || receiver instanceof BaseStream)) {
            allocate(inLibrary);
        }
    }
}
