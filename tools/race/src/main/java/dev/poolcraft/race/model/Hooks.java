package dev.poolcraft.race.model;

import dev.poolcraft.race.run.Cell;
import dev.poolcraft.race.run.Discarded;
import dev.poolcraft.race.run.Fiber;
import dev.poolcraft.race.run.Halt;
import dev.poolcraft.race.run.Program;
import dev.poolcraft.race.run.Run;
import dev.poolcraft.race.run.Site;
import dev.poolcraft.race.run.WouldWait;
import java.lang.reflect.Array;
import org.jspecify.annotations.Nullable;

/** Called by rewritten code at field and array accesses, loops, handlers and the like. */
public final class Hooks {

    private static final int MOST_ELEMENTS_WATCHED = 16;

    private Hooks() {}

    /** Before a call whose effects the model records itself. Like the next three, returns a token for the value. */
    public static Object step(int siteId) {
        Fiber fiber = Fiber.current();
        Site site = fiber.run.program.site(siteId);
        fiber.step(site, site.name().startsWith("notify") ? Program.WAITS_END_EARLY : siteId);
        return site;
    }

    /** For a static field, {@code object} is null. */
    public static Object volatileField(@Nullable Object object, int siteId) {
        Fiber fiber = Fiber.current();
        Site site = fiber.run.program.site(siteId);
        fiber.run.winner.cutIn(fiber, site);
        fiber.step(site, siteId);
        fiber.run.memory.access(fiber, fieldCell(fiber, object, site), site.access());
        return site;
    }

    /** For a write of a reference, {@code written} is the new value; otherwise it is anything but null. */
    public static Object plainField(@Nullable Object object, @Nullable Object written, int siteId) {
        Fiber fiber = Fiber.current();
        Site site = fiber.run.program.site(siteId);
        return plain(fiber, site, fieldCell(fiber, object, site), written == null);
    }

    public static Object element(Object array, int index, @Nullable Object written, int siteId) {
        Fiber fiber = Fiber.current();
        Site site = fiber.run.program.site(siteId);
        return plain(
                fiber, site, fiber.run.memory.cell(array, index, site.access().writes()), written == null);
    }

    /** Before the JDK copies or fills part of an array, which is one step. Only the first few elements are watched. */
    public static void elements(@Nullable Object array, int from, int count, int siteId) {
        Fiber fiber = Fiber.current();
        if (array == null || !array.getClass().isArray() || from < 0 || fiber.muted()) {
            return;
        }
        Site site = fiber.run.program.site(siteId);
        fiber.step(site, siteId);
        int watched = Math.min(Math.min(count, MOST_ELEMENTS_WATCHED), Array.getLength(array) - from);
        // Filling or overwriting references often only lets go of them, like a write of null.
        boolean harmless = fiber.readsOptimistically || (site.access().writes() && array instanceof Object[]);
        for (int i = 0; i < watched; i++) {
            fiber.run.memory.plainAccess(fiber, fiber.run.memory.cell(array, from + i), site, harmless);
        }
    }

    private static Cell fieldCell(Fiber fiber, @Nullable Object object, Site site) {
        return fiber.run.memory.fieldCell(object, site.member(), site.access().writes());
    }

    static Site plain(Fiber fiber, Site site, Cell cell, boolean writesNull) {
        if (!fiber.muted() || fiber.observer) {
            fiber.step(site, site.id());
            boolean optimistic = fiber.readsOptimistically && !site.access().writes();
            fiber.run.memory.plainAccess(fiber, cell, site, writesNull || optimistic);
        }
        return site;
    }

    public static void loop(boolean counts) {
        Fiber.current().loop(counts);
    }

    /** Before a call with which the scenario passes or reads a time. */
    public static void usesTime() {
        Fiber.current().run.polling.allow();
    }

    /** At the top of a handler that could catch the explorer's own errors, and then log them or carry on. */
    public static void caught(Throwable thrown) {
        Fiber fiber = Fiber.current();
        if (thrown instanceof WouldWait wouldWait) {
            throw wouldWait;
        }
        Halt halt = Halt.thrown(thrown);
        if (halt.kind() == Halt.Kind.UNMODELLED) {
            throw fiber.run.fail(halt);
        }
    }

    /** Around {@code toString}, which debuggers call. */
    public static void mute() {
        Fiber.evenIfDiscarded().mute();
    }

    public static void unmute() {
        Fiber.evenIfDiscarded().unmute();
    }

    public static void handleMade(Object handle, Class<?> owner, String name) {
        Fields.of(owner)
                .filter(field -> field.getName().equals(name))
                .findFirst()
                .ifPresent(field -> Fiber.evenIfDiscarded().run.program.addHandle(handle, field));
    }

    /** Gives an object that has no hash code yet one that is the same whenever the schedule is. */
    public static int stableHash(int current) {
        if (current != 0) {
            return current;
        }
        Run run = Fiber.current().run;
        return run.initialisers.running() ? run.program.statics.nextNumber() : run.nextNumber();
    }

    @StandsFor(value = System.class, step = false)
    public static int identityHashCode(@Nullable Object object) {
        if (object == null) {
            return 0;
        }
        Run run = Fiber.current().run;
        return run.attachment(run.memory.cell(object, "identity"), Integer.class, run::nextNumber);
    }

    @SuppressWarnings("DoNotCallSuggester") // Only rewritten code calls it.
    public static void endSearch(Throwable error) {
        throw Fiber.current().run.fail(new Halt(Halt.Kind.CANNOT_RUN, "", error));
    }

    /** Before a call that is known to have no model. */
    @SuppressWarnings("DoNotCallSuggester") // Only rewritten code calls it.
    public static void refuse(String operation) {
        throw unmodelled(operation);
    }

    /** Ends the run without a verdict. The caller throws the result. */
    public static Discarded unmodelled(String operation) {
        return Fiber.current().run.fail(new Halt(Halt.Kind.UNMODELLED, operation, new Throwable(operation)));
    }
}
