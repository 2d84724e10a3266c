package dev.poolcraft.race.run;

import java.lang.reflect.Field;

/**
 * A field or method. Both strings are interned, so that they can be compared by identity.
 *
 * @param owner the internal name of its class, which also stands for the object that holds that class's static fields
 * @param id tells it from a member of the same name in a superclass
 */
public record Member(String owner, String name, String id) {

    public static Member of(String owner, String name) {
        return new Member(owner.intern(), name.intern(), (owner + "." + name).intern());
    }

    public static Member of(Field field) {
        return of(ownerFor(field.getDeclaringClass()), field.getName());
    }

    public static String ownerFor(Class<?> type) {
        return type.getName().replace('.', '/').intern();
    }
}
