package dev.poolcraft.race.run;

import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Puts static state back between runs. Only the snapshots whose objects a run has used are restored. Runs that are
 * played at the same time share this object.
 */
public final class StaticSnapshots {
    /** The state that one class had when it was initialised. */
    public interface Snapshot {
        /** Saves the present state, and returns the objects that it covers. */
        Collection<Object> take();

        void restore();
    }

    // Guarded by this.
    private final IdentityHashMap<Object, Set<Snapshot>> covering = new IdentityHashMap<>();
    private final Set<Snapshot> used = new LinkedHashSet<>();
    private int numbersGiven;

    /** A copy of {@code covering} that never changes, for the hooks to read without the lock. */
    private volatile SmallIdentityMap<List<Snapshot>> published = new SmallIdentityMap<>();

    private volatile boolean everChanged;

    StaticSnapshots() {}

    synchronized void take(Collection<Snapshot> snapshots) {
        boolean coversMore = false;
        for (Snapshot snapshot : snapshots) {
            for (Object object : snapshot.take()) {
                coversMore |= covering.computeIfAbsent(object, unused -> new LinkedHashSet<>())
                        .add(snapshot);
            }
            used.add(snapshot);
        }
        if (coversMore) {
            SmallIdentityMap<List<Snapshot>> copy = new SmallIdentityMap<>();
            covering.forEach((object, covers) -> copy.add(object, List.copyOf(covers)));
            published = copy;
        }
    }

    /** Notes that a run uses the object, and returns the snapshots that cover it. Most objects have none. */
    List<Snapshot> noteUse(Object object) {
        List<Snapshot> snapshots = published.get(object);
        if (snapshots == null) {
            return List.of();
        }
        synchronized (this) {
            used.addAll(snapshots);
        }
        return snapshots;
    }

    void noteChange() {
        everChanged = true;
    }

    /** Whether any run has done more to static state than read its fields and elements. */
    public boolean everChanged() {
        return everChanged;
    }

    /** Hash codes for what initialisers make. The run's own numbers must not depend on whether it is the first. */
    public synchronized int nextNumber() {
        noteChange();
        return --numbersGiven;
    }

    /** Called by a run's first fiber. Restoring a set calls its elements' {@code hashCode}, which needs a fiber. */
    public synchronized void restore(Fiber fiber) {
        if (used.isEmpty()) {
            return;
        }
        List<Snapshot> due = List.copyOf(used);
        used.clear();
        fiber.mute();
        due.forEach(Snapshot::restore);
        fiber.unmute();
    }
}
