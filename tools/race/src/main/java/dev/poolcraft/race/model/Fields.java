package dev.poolcraft.race.model;

import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads and writes the fields of rewritten classes, whose packages are open to us. For a static, the object is null. */
final class Fields {

    private Fields() {}

    static Field declared(Class<?> owner, String name) {
        try {
            return owner.getDeclaredField(name);
        } catch (NoSuchFieldException e) {
            throw new LinkageError("This JDK has no field " + name + " in " + owner.getName(), e);
        }
    }

    /** The fields of a class and then of its superclasses. */
    static Stream<Field> of(Class<?> type) {
        return Stream.<Class<?>>iterate(type, Objects::nonNull, Class::getSuperclass)
                .flatMap(owner -> Arrays.stream(owner.getDeclaredFields()));
    }

    static @Nullable Object read(Field field, @Nullable Object object) {
        try {
            field.setAccessible(true);
            return field.get(object);
        } catch (IllegalAccessException e) {
            throw new LinkageError("Cannot read " + field, e);
        }
    }

    static void write(Field field, @Nullable Object object, @Nullable Object value) {
        try {
            field.setAccessible(true);
            field.set(object, value);
        } catch (IllegalAccessException e) {
            throw new LinkageError("Cannot write " + field, e);
        }
    }
}
