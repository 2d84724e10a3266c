package dev.poolcraft.race.model;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What {@code new ThreadLocal} makes in rewritten code: its values belong to fibers, not to their carriers. */
public class ModelThreadLocal<T extends @Nullable Object> extends ThreadLocal<T> {

    @StandsFor(value = ThreadLocal.class, step = false)
    public static <S> ThreadLocal<S> withInitial(Supplier<? extends S> initial) {
        return new ModelThreadLocal<S>() {
            @Override
            protected S initialValue() {
                return initial.get();
            }
        };
    }

    @Override
    @SuppressWarnings({"unchecked", "NullAway"}) // Only set() stores under this key, and T may be nullable.
    public T get() {
        var locals = ModelThread.current().locals;
        if (!locals.containsKey(this)) {
            locals.put(this, initialValue());
        }
        return (T) locals.get(this);
    }

    @Override
    public void set(T value) {
        ModelThread.current().locals.put(this, value);
    }

    @Override
    public void remove() {
        ModelThread.current().locals.remove(this);
    }
}
