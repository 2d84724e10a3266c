package dev.poolcraft.race.run;

import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The class initialisers that one run is inside. Their snapshots are taken when the outermost ends. */
public final class Initialisers {
    private final StaticSnapshots statics;
    private final Set<StaticSnapshots.Snapshot> toTake = new LinkedHashSet<>();
    private int depth;
    boolean anyRan;

    Initialisers(StaticSnapshots statics) {
        this.statics = statics;
    }

    public void begin() {
        depth++;
        anyRan = true;
    }

    public void takeAtEnd(Collection<StaticSnapshots.Snapshot> snapshots) {
        toTake.addAll(snapshots);
    }

    public void end() {
        if (--depth == 0) {
            List<StaticSnapshots.Snapshot> due = List.copyOf(toTake);
            toTake.clear();
            statics.take(due);
        }
    }

    public boolean running() {
        return depth > 0;
    }
}
