package dev.poolcraft.testkit.race.model;

import dev.poolcraft.testkit.race.run.Cell;
import dev.poolcraft.testkit.race.run.Memory;
import dev.poolcraft.testkit.race.run.Origin;
import dev.poolcraft.testkit.race.run.Program;
import dev.poolcraft.testkit.race.run.Run;
import dev.poolcraft.testkit.race.run.Site;
import dev.poolcraft.testkit.race.run.Strand;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Called before and after each call from rewritten code that may reach something that threads share. */
public final class CallHooks {

    /** What the hook after a call needs to know. */
    private record Call(Site site, @Nullable Cell cell, boolean atomic) {}

    private static final Set<String> PROBES = Set.of("tryLock", "isLocked", "hasQueuedThreads", "getQueueLength");
    private static final Set<String> TRAVERSALS = Set.of("forEach", "stream", "removeIf", "forEachRemaining");

    /** A concurrent map holds a real lock while it runs these methods' functions, so they cannot be paused. */
    private static final Set<String> COMPUTES = Set.of("compute", "computeIfAbsent", "computeIfPresent", "merge");

    private CallHooks() {}

    /**
     * Takes a step if the receiver is shared.
     *
     * @param target the first argument if that is an object: what a handle is applied to
     * @param index the array index, if the call has one
     * @return a token for {@code after}
     */
    public static @Nullable Object before(@Nullable Object receiver, @Nullable Object target, int index, int siteId) {
        Receiver kind = receiver == null ? Receiver.OTHER : Receiver.of(receiver);
        if (receiver == null || kind == Receiver.OTHER) {
            return null;
        }
        Strand strand = Strand.current();
        Site site = strand.run.program.site(siteId);
        Memory memory = strand.run.memory;
        return switch (kind) {
            case MODELLED -> modelled(strand, site, receiver);
            case ATOMIC -> shared(strand, site, memory.cell(receiver));
            case ATOMIC_ARRAY -> shared(strand, site, memory.cell(receiver, index));
            case HANDLE -> shared(strand, site, cellBehind(receiver, target, index, strand.run));
            case SAFE_COLLECTION -> safeCollection(strand, site, memory.cell(receiver));
            case PLAIN_COLLECTION ->
                site.origin() == Origin.SCENARIO ? null : Hooks.plain(strand, site, memory.cell(receiver), false);
            default -> throw Hooks.unmodelled(receiver.getClass().getSimpleName() + "." + site.name());
        };
    }

    /** Called for a collection that is handed to the JDK, which will read it unseen. */
    public static void passed(@Nullable Object collection, int siteId) {
        if (collection != null && Receiver.of(collection) == Receiver.SAFE_COLLECTION) {
            before(collection, null, 0, siteId);
        }
    }

    private static Call modelled(Strand strand, Site site, Object receiver) {
        String method = site.name();
        int gate = site.id();
        if (method.equals("unlock")) {
            gate = Program.LOCKS_ARE_PROBED;
        } else if (method.startsWith("signal")) {
            gate = Program.WAITS_END_EARLY;
        } else if (receiver instanceof ModelSynchronizer) {
            // These call back into the subclass, whose own steps follow at once.
            gate = method.startsWith("acquire") || method.startsWith("release") ? Run.CLOSED : gate;
        } else if (PROBES.contains(method)) {
            strand.run.memory.markContended(Program.LOCKS_ARE_PROBED);
        }
        strand.run.step(strand, site, gate);
        return new Call(site, null, false);
    }

    private static Call shared(Strand strand, Site site, Cell cell) {
        strand.run.step(strand, site, site.id());
        strand.run.memory.access(strand, cell, site.access());
        return new Call(site, cell, false);
    }

    private static Call safeCollection(Strand strand, Site site, Cell cell) {
        shared(strand, site, cell);
        strand.enter(cell, TRAVERSALS.contains(site.name()));
        boolean atomic = COMPUTES.contains(site.name());
        if (atomic) {
            strand.mute();
        }
        return new Call(site, cell, atomic);
    }

    private static Cell cellBehind(Object handle, @Nullable Object target, int index, Run run) {
        Program.FieldName field = run.program.fieldOf(handle);
        if (field != null) {
            return run.memory.cell(field.isStatic() || target == null ? field.owner() : target, field.name());
        }
        return run.memory.cell(target == null ? handle : target, index);
    }

    public static void afterNumber(long value, @Nullable Object token) {
        if (token != null) {
            Site site = finish(token, null);
            if (Strand.current().run.trace.on()) {
                show(site, Values.describe(value, site.valueType()));
            }
        }
    }

    public static void after(@Nullable Object value, @Nullable Object token) {
        if (token != null) {
            Site site = finish(token, value);
            if (Strand.current().run.trace.on() && site.valueType() != 'V') {
                show(site, Values.describe(value));
            }
        }
    }

    private static Site finish(Object token, @Nullable Object result) {
        if (!(token instanceof Call call)) {
            return (Site) token;
        }
        Strand strand = Strand.current();
        if (call.atomic()) {
            strand.unmute();
        }
        Cell cell = call.cell();
        if (cell == null) {
            return call.site();
        }
        // The call may have blocked or run a function, so its effect may have come only now.
        strand.run.memory.access(strand, cell, call.site().access());
        if (result != null
                && !call.site().access().writes()
                && Receiver.of(result) == Receiver.SAFE_COLLECTION
                && result.getClass().getName().indexOf('$') >= 0) {
            strand.run.memory.alias(result, cell);
        }
        return call.site();
    }

    private static void show(Site site, String value) {
        Strand strand = Strand.current();
        if (!strand.muted()) {
            strand.run.trace.value(strand, site, value);
        }
    }
}
