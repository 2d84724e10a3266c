package dev.poolcraft.race.run;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The history, within one run, of one field, array element, atomic, lock or collection. */
public final class Cell {

    /** A plain access, or an atomic write to a field, stamped with its thread's own time. */
    record Epoch(Fiber fiber, int time, @Nullable Event event, Site site, boolean harmless, boolean atomic) {
        static Epoch now(Fiber fiber, Site site, boolean harmless, boolean atomic) {
            return new Epoch(fiber, fiber.clock.get(fiber.id), fiber.run.trace.latest(fiber), site, harmless, atomic);
        }
    }

    private static final int[] NO_SITES = {};

    /** Everything released here so far; null until the first release. */
    @Nullable
    VectorClock released;

    @Nullable
    Epoch lastWrite;

    final List<Epoch> readsSinceWrite = new ArrayList<>(0);

    /** Whether anything but plain instructions has used it. */
    boolean synchronizing;

    // Who has used it in this phase of the run, how, and from which sites.
    private @Nullable Fiber firstUser;
    private boolean shared;
    private boolean written;
    private int phase;
    private boolean conflicted;
    private int[] sites = NO_SITES;
    private int siteCount;

    /** What it stands for, so that a trace can show its content. */
    final Object object;

    final Object part;

    /** Links the cells of one object. */
    final @Nullable Cell nextPart;

    Cell(Object object, Object part, @Nullable Cell nextPart) {
        this.nextPart = nextPart;
        this.object = object;
        this.part = part;
    }

    public boolean isThreadSafe() {
        return synchronizing;
    }

    boolean conflicted() {
        return conflicted;
    }

    /** Notes a use. Once two threads have used the cell, one of them to write, its sites are contended. */
    void touch(Fiber fiber, boolean writes, int currentPhase, BitSet contended) {
        if (phase != currentPhase) {
            phase = currentPhase;
            firstUser = null;
            shared = false;
            written = false;
            siteCount = 0;
        }
        firstUser = firstUser == null ? fiber : firstUser;
        shared |= fiber != firstUser;
        written |= writes;
        int site = fiber.site.id();
        if (synchronizing && written && shared) {
            conflicted = true;
            contended.set(site);
            while (siteCount > 0) {
                contended.set(sites[--siteCount]);
            }
        } else if (!contended.get(site) && (siteCount == 0 || sites[siteCount - 1] != site)) {
            if (siteCount == sites.length) {
                sites = Arrays.copyOf(sites, Math.max(4, siteCount * 2));
            }
            sites[siteCount++] = site;
        }
    }

    void markRaced() {
        conflicted = true;
    }
}
