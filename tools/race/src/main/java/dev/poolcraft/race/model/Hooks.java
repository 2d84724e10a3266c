package dev.poolcraft.race.model;

import dev.poolcraft.race.run.Cell;
import dev.poolcraft.race.run.Discarded;
import dev.poolcraft.race.run.Halt;
import dev.poolcraft.race.run.Program;
import dev.poolcraft.race.run.Run;
import dev.poolcraft.race.run.Site;
import dev.poolcraft.race.run.Strand;
import dev.poolcraft.race.run.WouldWait;
import java.lang.reflect.Array;
import org.jspecify.annotations.Nullable;

/** Called by rewritten code at field and array accesses, loops, handlers and the like. */
public final class Hooks {

    private static final int MOST_ELEMENTS_WATCHED = 16;

    private Hooks() {}

    /** Before a call whose effects the model records itself. Like the next three, returns a token for the value. */
    public static Object step(int siteId) {
        Strand strand = Strand.current();
        Site site = strand.run.program.site(siteId);
        strand.step(site, site.name().startsWith("notify") ? Program.WAITS_END_EARLY : siteId);
        return site;
    }

    /** For a static field, {@code object} is null. */
    public static Object volatileField(@Nullable Object object, int siteId) {
        Strand strand = Strand.current();
        Site site = strand.run.program.site(siteId);
        strand.run.winner.cutIn(strand, site);
        strand.step(site, siteId);
        strand.run.memory.access(strand, fieldCell(strand, object, site), site.access());
        return site;
    }

    /** For a write of a reference, {@code written} is the new value; otherwise it is anything but null. */
    public static Object plainField(@Nullable Object object, @Nullable Object written, int siteId) {
        Strand strand = Strand.current();
        Site site = strand.run.program.site(siteId);
        return plain(strand, site, fieldCell(strand, object, site), written == null);
    }

    public static Object element(Object array, int index, @Nullable Object written, int siteId) {
        Strand strand = Strand.current();
        Site site = strand.run.program.site(siteId);
        return plain(
                strand, site, strand.run.memory.cell(array, index, site.access().writes()), written == null);
    }

    /** Before the JDK copies or fills part of an array, which is one step. Only the first few elements are watched. */
    public static void elements(@Nullable Object array, int from, int count, int siteId) {
        Strand strand = Strand.current();
        if (array == null || !array.getClass().isArray() || from < 0 || strand.muted()) {
            return;
        }
        Site site = strand.run.program.site(siteId);
        strand.step(site, siteId);
        int watched = Math.min(Math.min(count, MOST_ELEMENTS_WATCHED), Array.getLength(array) - from);
        // Filling or overwriting references often only lets go of them, like a write of null.
        boolean harmless = strand.readsOptimistically || (site.access().writes() && array instanceof Object[]);
        for (int i = 0; i < watched; i++) {
            strand.run.memory.plainAccess(strand, strand.run.memory.cell(array, from + i), site, harmless);
        }
    }

    private static Cell fieldCell(Strand strand, @Nullable Object object, Site site) {
        return strand.run.memory.fieldCell(object, site.member(), site.access().writes());
    }

    static Site plain(Strand strand, Site site, Cell cell, boolean writesNull) {
        if (!strand.muted() || strand.observer) {
            strand.step(site, site.id());
            boolean optimistic = strand.readsOptimistically && !site.access().writes();
            strand.run.memory.plainAccess(strand, cell, site, writesNull || optimistic);
        }
        return site;
    }

    public static void loop(boolean counts) {
        Strand.current().loop(counts);
    }

    /** Before a call with which the scenario passes or reads a time. */
    public static void usesTime() {
        Strand.current().run.polling.allow();
    }

    /** At the top of a handler that could catch the explorer's own errors, and then log them or carry on. */
    public static void caught(Throwable thrown) {
        Strand strand = Strand.current();
        if (thrown instanceof WouldWait wouldWait) {
            throw wouldWait;
        }
        Halt halt = Halt.thrown(thrown);
        if (halt.kind() == Halt.Kind.UNMODELLED) {
            throw strand.run.fail(halt);
        }
    }

    /** Around {@code toString}, which debuggers call. */
    public static void mute() {
        Strand.evenIfDiscarded().mute();
    }

    public static void unmute() {
        Strand.evenIfDiscarded().unmute();
    }

    public static void handleMade(Object handle, Class<?> owner, String name) {
        Fields.of(owner)
                .filter(field -> field.getName().equals(name))
                .findFirst()
                .ifPresent(field -> Strand.evenIfDiscarded().run.program.addHandle(handle, field));
    }

    /** Gives an object that has no hash code yet one that is the same whenever the schedule is. */
    public static int stableHash(int current) {
        if (current != 0) {
            return current;
        }
        Run run = Strand.current().run;
        return run.initialisers.running() ? run.program.statics.nextNumber() : run.nextNumber();
    }

    @StandsFor(value = System.class, step = false)
    public static int identityHashCode(@Nullable Object object) {
        if (object == null) {
            return 0;
        }
        Run run = Strand.current().run;
        return run.attachment(run.memory.cell(object, "identity"), Integer.class, run::nextNumber);
    }

    public static void endSearch(Throwable error) {
        throw Strand.current().run.fail(new Halt(Halt.Kind.CANNOT_RUN, "", error));
    }

    /** Before a call that is known to have no model. */
    public static void refuse(String operation) {
        throw unmodelled(operation);
    }

    /** Ends the run without a verdict. The caller throws the result. */
    public static Discarded unmodelled(String operation) {
        return Strand.current().run.fail(new Halt(Halt.Kind.UNMODELLED, operation, new Throwable(operation)));
    }
}
