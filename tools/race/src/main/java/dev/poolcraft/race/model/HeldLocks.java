package dev.poolcraft.race.model;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import org.jspecify.annotations.Nullable;

/** The monitors and JDK locks that one thread holds. */
final class HeldLocks {
    /** A lock, and the sum of this thread's changes to its state. */
    private static final class Hold {
        final Object lock;
        long count;

        Hold(Object lock) {
            this.lock = lock;
        }
    }

    /** A thread holds so few that a scan is quicker than hashing. */
    private final List<Hold> holds = new ArrayList<>(0);

    void change(Object lock, long by) {
        Hold hold = holdOf(lock);
        if (hold == null) {
            hold = new Hold(lock);
            holds.add(hold);
        }
        hold.count += by;
        if (hold.count == 0) {
            holds.remove(hold);
        }
    }

    void set(Object lock, boolean held) {
        Hold hold = holdOf(lock);
        change(lock, (held ? 1 : 0) - (hold == null ? 0 : hold.count));
    }

    boolean includes(Object lock) {
        return holdOf(lock) != null || holdOf(synchronizerOf(lock)) != null;
    }

    int countExcept(Object... allowed) {
        int count = holds.size();
        for (Hold hold : holds) {
            if (Arrays.stream(allowed).anyMatch(lock -> lock == hold.lock || synchronizerOf(lock) == hold.lock)) {
                count--;
            }
        }
        return count;
    }

    private @Nullable Hold holdOf(@Nullable Object lock) {
        for (int i = 0; i < holds.size(); i++) {
            if (holds.get(i).lock == lock) {
                return holds.get(i);
            }
        }
        return null;
    }

    /** The JDK's locks keep their state in a synchronizer, which a read-write lock shares with its two halves. */
    private static @Nullable Object synchronizerOf(Object lock) {
        if (lock instanceof Lock || lock instanceof ReadWriteLock) {
            for (Class<?> type = lock.getClass(); type != null; type = type.getSuperclass()) {
                for (Field field : type.getDeclaredFields()) {
                    if (ModelSynchronizer.class.isAssignableFrom(field.getType())) {
                        return Fields.read(field, lock);
                    }
                }
            }
        }
        return Synchronizers.stateOf(lock);
    }
}
