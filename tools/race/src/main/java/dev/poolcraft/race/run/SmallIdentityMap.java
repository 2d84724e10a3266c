package dev.poolcraft.race.run;

import java.util.Arrays;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/**
 * An identity map that finds its first keys by scanning. A run makes a few dozen short-lived objects, and the first
 * identity hash of each would be a call into the JVM, which costs more than all the scans.
 */
final class SmallIdentityMap<V> {
    private static final int MOST_SCANNED = 64;

    private Object[] keys = new Object[16];
    private Object[] values = new Object[16];
    private int scanned;
    private @Nullable IdentityHashMap<Object, V> rest;

    @SuppressWarnings("unchecked") // Only add() stores values.
    @Nullable
    V get(Object key) {
        Object[] keys = this.keys;
        for (int i = scanned - 1; i >= 0; i--) {
            if (keys[i] == key) {
                return (V) values[i];
            }
        }
        return rest == null ? null : rest.get(key);
    }

    /** Adds a key that it does not hold. */
    void add(Object key, V value) {
        if (scanned == MOST_SCANNED) {
            rest = rest == null ? new IdentityHashMap<>() : rest;
            rest.put(key, value);
            return;
        }
        if (scanned == keys.length) {
            keys = Arrays.copyOf(keys, scanned * 2);
            values = Arrays.copyOf(values, scanned * 2);
        }
        keys[scanned] = key;
        values[scanned++] = value;
    }
}
