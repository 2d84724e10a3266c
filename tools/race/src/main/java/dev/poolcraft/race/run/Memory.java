package dev.poolcraft.race.run;

import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Follows happens-before through one run with vector clocks. That finds data races, and the sites
 * where threads conflict, which are the only ones worth preempting.
 */
public final class Memory {

    /** Two unordered accesses to one location, of which one writes and one is plain. Traced runs have their events. */
    public record DataRace(
            String location,
            @Nullable Event first,
            @Nullable Event second) {}

    /** The cells of one object. Most objects have only a few, and need no map. */
    private static final class Parts {
        private static final int MOST_CHAINED = 6;

        /** Whether the object is reached from a static field. */
        boolean isStatic;

        /** The cell of the whole object, which for a view is that of its collection. */
        @Nullable
        Cell whole;

        private @Nullable Cell chain;
        private int chained;
        private @Nullable Map<Object, Cell> others;

        Cell cellOf(Object object, Object part) {
            for (Cell cell = chain; cell != null; cell = cell.nextPart) {
                // Names are interned and small indexes are cached, so only a large index needs equals.
                if (cell.part == part || (part instanceof Integer index && index.equals(cell.part))) {
                    return cell;
                }
            }
            if (chained == MOST_CHAINED) {
                others = others == null ? new HashMap<>() : others;
                return others.computeIfAbsent(part, unused -> new Cell(object, part, null));
            }
            chained++;
            chain = new Cell(object, part, chain);
            return chain;
        }
    }

    private static final String WHOLE = "";

    private final SmallIdentityMap<Parts> cells = new SmallIdentityMap<>();
    private final Set<String> tolerated = new HashSet<>();
    private final BitSet contended = new BitSet();
    private final StaticSnapshots statics;
    private final Initialisers initialisers;
    private @Nullable DataRace firstRace;
    private int phase;

    Memory(BitSet knownContended, StaticSnapshots statics, Initialisers initialisers) {
        this.statics = statics;
        this.initialisers = initialisers;
        contended.or(knownContended);
    }

    /** The cell of a part of an object: a field by its {@link Member#id}, or an element by its index. */
    public Cell cell(Object object, Object part) {
        return cell(object, part, true);
    }

    /** The same, for a caller that knows whether it may change that part. */
    public Cell cell(Object object, Object part, boolean mayChange) {
        return partsOf(object, mayChange).cellOf(object, part);
    }

    /** For a static field, {@code object} is null. */
    public Cell fieldCell(@Nullable Object object, Member field, boolean mayChange) {
        return cell(object == null ? field.owner() : object, field.id(), mayChange);
    }

    public Cell cell(Object object) {
        Parts parts = partsOf(object, true);
        if (parts.whole == null) {
            parts.whole = new Cell(object, WHOLE, null);
        }
        return parts.whole;
    }

    /** Makes an iterator or other view share the cell of its collection. */
    public void alias(Object view, Cell collection) {
        Parts parts = partsOf(view, true);
        if (parts.whole == null) {
            parts.whole = collection;
        }
    }

    /** The cell that {@link #alias} gave a view, if any. */
    public @Nullable Cell aliased(Object view) {
        return partsOf(view, true).whole;
    }

    private Parts partsOf(Object object, boolean mayChange) {
        Parts parts = cells.get(object);
        if (parts == null) {
            parts = new Parts();
            cells.add(object, parts);
            parts.isStatic = !statics.noteUse(object).isEmpty();
        }
        if (initialisers.running()) {
            // An initialiser may register its class with another, and will not run again to repeat that.
            initialisers.takeAtEnd(statics.noteUse(object));
        }
        // A string stands for a class, whose first write comes here before the class is initialised and has a snapshot.
        if (mayChange && (parts.isStatic || (object instanceof String && !initialisers.running()))) {
            statics.noteChange();
        }
        return parts;
    }

    /** Records a volatile, atomic or otherwise thread-safe access. */
    public void access(Fiber fiber, Cell cell, Access access) {
        cell.synchronizing = true;
        cell.touch(fiber, access.writes && !fiber.observer, phase, contended);
        if (fiber.observer) {
            return;
        }
        fiber.run.trace.touched(fiber, cell);
        if (access.acquires) {
            acquire(fiber, cell);
        }
        if (access.releases) {
            release(fiber, cell);
        }
    }

    /** Orders like an update of the cell, but conflicts with nothing. */
    public void fence(Fiber fiber, Cell cell) {
        if (!fiber.observer) {
            acquire(fiber, cell);
            release(fiber, cell);
        }
    }

    private void release(Fiber fiber, Cell cell) {
        if (cell.released == null) {
            cell.released = new VectorClock();
        }
        fiber.publishTo(cell.released);
    }

    void acquire(Fiber fiber, Cell cell) {
        if (cell.released != null) {
            fiber.clock.include(cell.released);
        }
    }

    /**
     * Records a plain access.
     *
     * @param harmless a write of null: it lets go of an object and publishes nothing, and correct code
     *     often does that without a lock
     */
    public void plainAccess(Fiber fiber, Cell cell, Site site, boolean harmless) {
        if (fiber.observer) {
            access(fiber, cell, Access.UNORDERED_READ);
            return;
        }
        boolean writes = site.access().writes;
        cell.touch(fiber, writes, phase, contended);
        fiber.run.trace.touched(fiber, cell);
        check(cell, Cell.Epoch.now(fiber, site, harmless, false));
    }

    /**
     * Records that a {@code VarHandle} has written a field. If the field is not volatile, the reads that name it
     * directly are plain, and race with this write as with any other. Call it before the write's release.
     */
    public void atomicWrite(Fiber fiber, Cell cell, Site site, boolean harmless) {
        if (!fiber.muted()) {
            check(cell, Cell.Epoch.now(fiber, site, harmless, true));
        }
    }

    private void check(Cell cell, Cell.Epoch now) {
        if (cell.lastWrite != null) {
            requireOrder(cell, cell.lastWrite, now);
        }
        List<Cell.Epoch> reads = cell.readsSinceWrite;
        if (now.site().access().writes) {
            for (int i = 0; i < reads.size(); i++) {
                requireOrder(cell, reads.get(i), now);
            }
            reads.clear();
            cell.lastWrite = now;
            return;
        }
        for (int i = reads.size() - 1; i >= 0; i--) {
            if (reads.get(i).fiber() == now.fiber()
                    && reads.get(i).site().id() == now.site().id()) {
                reads.remove(i);
                break;
            }
        }
        reads.add(now);
    }

    private void requireOrder(Cell cell, Cell.Epoch first, Cell.Epoch second) {
        if ((first.atomic() && second.atomic())
                || first.time() <= second.fiber().clock.get(first.fiber().id)) {
            return;
        }
        cell.markRaced();
        contended.set(first.site().id());
        contended.set(second.site().id());
        if (firstRace == null && reportable(first) && reportable(second)) {
            firstRace =
                    new DataRace(location((second.atomic() ? first : second).site()), first.event(), second.event());
        }
    }

    private boolean reportable(Cell.Epoch access) {
        return !access.harmless()
                && access.site().origin() == Origin.UNDER_TEST
                && !tolerated.contains(location(access.site()));
    }

    private static String location(Site site) {
        return site.owner() + "." + site.name();
    }

    public void tolerate(String field) {
        tolerated.add(field);
    }

    /** The sites at which threads have conflicted, in this run or in those that were known at its start. */
    public BitSet contended() {
        return contended;
    }

    public void markContended(int gate) {
        contended.set(gate);
    }

    /** Called where no schedule can swap an earlier access with a later one, so that they do not conflict. */
    void startPhase() {
        phase++;
    }

    public @Nullable DataRace firstRace() {
        return firstRace;
    }
}
