package dev.poolcraft.race.model;

import java.lang.reflect.Field;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Takes the place of the JDK's internal {@code Unsafe}, as far as the copy of {@code StampedLock} needs it. One fiber
 * runs at a time, so plain reads and writes are atomic.
 */
public final class ModelUnsafe {

    /** An offset is an index into this. */
    private final List<Field> fields = new CopyOnWriteArrayList<>();

    private ModelUnsafe() {}

    public static ModelUnsafe getUnsafe() {
        return new ModelUnsafe();
    }

    public long objectFieldOffset(Class<?> owner, String name) {
        fields.add(Fields.declared(owner, name));
        return fields.size() - 1L;
    }

    public long getLongOpaque(Object object, long offset) {
        return (Long) Objects.requireNonNull(read(object, offset));
    }

    public boolean compareAndSetLong(Object object, long offset, long expected, long value) {
        return writeIf(getLongOpaque(object, offset) == expected, object, offset, value);
    }

    public boolean compareAndSetReference(Object object, long offset, Object expected, Object value) {
        return writeIf(read(object, offset) == expected, object, offset, value);
    }

    public boolean weakCompareAndSetReference(Object object, long offset, Object expected, Object value) {
        return compareAndSetReference(object, offset, expected, value);
    }

    public int getAndBitwiseAndInt(Object object, long offset, int mask) {
        int before = (Integer) Objects.requireNonNull(read(object, offset));
        putInt(object, offset, before & mask);
        return before;
    }

    public void putInt(Object object, long offset, int value) {
        putReference(object, offset, value);
    }

    public void putIntOpaque(Object object, long offset, int value) {
        putInt(object, offset, value);
    }

    public void putReference(Object object, long offset, Object value) {
        Fields.write(fields.get((int) offset), object, value);
    }

    public void loadFence() {}

    public void storeStoreFence() {}

    private @Nullable Object read(Object object, long offset) {
        return Fields.read(fields.get((int) offset), object);
    }

    private boolean writeIf(boolean matches, Object object, long offset, Object value) {
        if (matches) {
            putReference(object, offset, value);
        }
        return matches;
    }
}
