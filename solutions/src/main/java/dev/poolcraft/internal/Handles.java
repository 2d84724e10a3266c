package dev.poolcraft.internal;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** Finds the handle of one of our own fields, without the checked exceptions that a static initializer cannot throw. */
public final class Handles {
    private Handles() {}

    public static VarHandle of(MethodHandles.Lookup lookup, Class<?> owner, String field, Class<?> type) {
        try {
            return lookup.findVarHandle(owner, field, type);
        } catch (ReflectiveOperationException impossible) {
            throw new LinkageError(owner + " has lost its field " + field, impossible);
        }
    }
}
