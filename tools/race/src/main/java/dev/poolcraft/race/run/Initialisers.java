package dev.poolcraft.race.run;

import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The class initialisers that one run is inside. Their snapshots are taken when the outermost ends. */
public final class Initialisers {
    private final Statics statics;
    private final Set<Statics.Snapshot> toTake = new LinkedHashSet<>();
    private int depth;

    Initialisers(Statics statics) {
        this.statics = statics;
    }

    public void begin() {
        depth++;
    }

    public void takeAtEnd(Collection<Statics.Snapshot> snapshots) {
        toTake.addAll(snapshots);
    }

    public void end() {
        if (--depth == 0) {
            List<Statics.Snapshot> due = List.copyOf(toTake);
            toTake.clear();
            statics.take(due);
        }
    }

    public boolean running() {
        return depth > 0;
    }
}
