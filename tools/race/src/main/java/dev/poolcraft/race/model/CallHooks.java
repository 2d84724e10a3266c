package dev.poolcraft.race.model;

import dev.poolcraft.race.run.Access;
import dev.poolcraft.race.run.Cell;
import dev.poolcraft.race.run.Memory;
import dev.poolcraft.race.run.Origin;
import dev.poolcraft.race.run.Program;
import dev.poolcraft.race.run.Run;
import dev.poolcraft.race.run.Site;
import dev.poolcraft.race.run.Strand;
import dev.poolcraft.race.trace.Action;
import java.util.ArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Called before and after each call from rewritten code that may reach something that threads share. */
public final class CallHooks {

    /** What the hook after a call needs to know. */
    private record Call(
            CallSite at,
            Object receiver,
            Receiver kind,
            @Nullable Cell cell) {
        Access access() {
            return kind == Receiver.SYNCHRONIZER ? Access.UPDATE : at.site.access();
        }
    }

    private static final Class<?> LIST_ITERATOR = new ArrayList<>().iterator().getClass();

    private CallHooks() {}

    /**
     * Takes a step if the receiver is shared.
     *
     * @param target the first argument if that is an object: what a handle is applied to
     * @param index the array index, if the call has one
     * @return a token for {@code after}
     */
    public static @Nullable Object before(@Nullable Object receiver, @Nullable Object target, int index, int siteId) {
        if (receiver == null) {
            return null;
        }
        Strand strand = Strand.current();
        CallSite at = CallSite.of(strand.run.program, siteId);
        Receiver kind = at.on(receiver).kind();
        boolean isPlain = kind == Receiver.PLAIN_COLLECTION || kind == Receiver.VIEW;
        if (kind == Receiver.OTHER || (isPlain && at.site.origin() == Origin.SCENARIO)) {
            return null;
        }
        Memory memory = strand.run.memory;
        return switch (kind) {
            case MODELLED -> modelled(strand, at, receiver);
            case ATOMIC, SAFE_COLLECTION -> shared(strand, at, receiver, kind, memory.cell(receiver));
            case ATOMIC_ARRAY -> shared(strand, at, receiver, kind, memory.cell(receiver, index));
            case HANDLE -> shared(strand, at, receiver, kind, cellBehind(receiver, target, index, strand.run));
            case SYNCHRONIZER -> shared(strand, at, receiver, kind, memory.cell(Synchronizers.stateOf(receiver)));
            case PLAIN_COLLECTION -> plain(strand, at, receiver, memory.cell(receiver));
            case VIEW -> view(strand, at, receiver, memory.aliased(receiver));
            case PLAIN_OBJECT -> Hooks.plain(strand, at.on(receiver).site(), memory.cell(receiver), false);
            default -> throw Hooks.unmodelled(receiver.getClass().getSimpleName() + "." + at.site.name());
        };
    }

    /** The same for the scenario's own code, most of whose calls are to lists that are not watched. */
    public static @Nullable Object beforeInScenario(
            @Nullable Object receiver, @Nullable Object target, int index, int siteId) {
        return receiver == null || receiver.getClass() == ArrayList.class || receiver.getClass() == LIST_ITERATOR
                ? null
                : before(receiver, target, index, siteId);
    }

    /** Called for a collection that is handed to the JDK, which will read it unseen. */
    public static void passed(@Nullable Object collection, int siteId) {
        if (collection != null && Receiver.of(collection).isCollection()) {
            before(collection, null, 0, siteId);
        }
    }

    /** The JDK lets any weak compare-and-set fail for no reason. */
    @SuppressWarnings("unused") // Both hooks of FallibleCalls take the receiver.
    public static boolean weakCompareAndSetFails(Object atomic) {
        return Strand.current().takesRareCourse(Action.MISHAP, "fails spuriously");
    }

    /** No bystander can hold a lock that the caller holds, or one of the code's own making. */
    public static boolean tryLockFails(@Nullable Object lock) {
        Strand strand = Strand.current();
        return lock != null
                && strand.run.hasBystanders
                && Receiver.of(lock) != Receiver.OTHER
                && !(lock instanceof ModelSynchronizer)
                && !ModelThread.current().locks.includes(lock)
                && strand.takesRareCourse(Action.MISHAP, "finds the lock held by a bystander");
    }

    private static Call plain(Strand strand, CallSite at, Object receiver, Cell cell) {
        Hooks.plain(strand, at.site, cell, false);
        return new Call(at, receiver, Receiver.PLAIN_COLLECTION, cell);
    }

    private static @Nullable Call view(Strand strand, CallSite at, Object view, @Nullable Cell collection) {
        if (collection == null) {
            return null;
        }
        return collection.isThreadSafe()
                ? shared(strand, at, view, Receiver.SAFE_COLLECTION, collection)
                : plain(strand, at, view, collection);
    }

    private static Call modelled(Strand strand, CallSite at, Object receiver) {
        int gate = at.gate;
        if (receiver instanceof ModelSynchronizer) {
            // These call back into the subclass, whose own steps follow at once.
            gate = at.acquiresOrReleases ? Run.CLOSED : gate;
            if (at.usesState) {
                strand.run.winner.cutIn(strand, at.site);
            }
        } else if (at.probesLock) {
            strand.run.memory.markContended(Program.LOCKS_ARE_PROBED);
        }
        strand.step(at.site, gate);
        return new Call(at, receiver, Receiver.MODELLED, null);
    }

    private static Call shared(Strand strand, CallSite at, Object receiver, Receiver kind, Cell cell) {
        strand.run.winner.cutIn(strand, at.site);
        strand.step(at.site, at.site.id());
        Call call = new Call(at, receiver, kind, cell);
        strand.run.memory.access(strand, cell, call.access());
        if (kind == Receiver.SAFE_COLLECTION) {
            strand.enter(cell, at.traverses);
            // A concurrent map holds a real lock while it runs a function, so the function cannot be paused.
            strand.computing |= at.computes;
        }
        return call;
    }

    private static Cell cellBehind(Object handle, @Nullable Object target, int index, Run run) {
        Program.Handle known = run.program.fieldOf(handle);
        if (known != null) {
            return run.memory.fieldCell(known.isStatic() ? null : target, known.field(), true);
        }
        return run.memory.cell(target == null ? handle : target, index);
    }

    public static void afterNumber(long value, @Nullable Object token) {
        if (token == null) {
            return;
        }
        Strand strand = Strand.current();
        Site site = token instanceof Call call ? finish(strand, call, value == 0, false) : (Site) token;
        if (isShown(strand)) {
            String text = token instanceof Call call && call.receiver() instanceof AtomicInteger word
                    ? PackedInts.describeCall(site, value, word.get(), strand)
                    : Values.describe(value, site.valueType());
            strand.run.trace.value(strand, site, text);
        }
    }

    public static void after(@Nullable Object value, @Nullable Object token) {
        if (token == null) {
            return;
        }
        Strand strand = Strand.current();
        Site site = token instanceof Call call ? finish(strand, call, false, value == null) : (Site) token;
        if (token instanceof Call call && call.cell() != null && value != null && isView(value, call)) {
            strand.run.memory.alias(value, call.cell());
        }
        if (isShown(strand) && site.valueType() != 'V') {
            strand.run.trace.value(strand, site, Values.describe(value));
        }
    }

    private static Site finish(Strand strand, Call call, boolean valueIsFalse, boolean valueIsNull) {
        Site site = call.at().site;
        if (valueIsFalse && call.at().comparesAndSets) {
            strand.compareAndSetFailed();
        }
        Cell cell = call.cell();
        if (cell == null || call.kind() == Receiver.PLAIN_COLLECTION || strand.observer) {
            return site;
        }
        if (call.kind() != Receiver.SAFE_COLLECTION) {
            strand.run.trace.returned(strand, site);
        }
        if (call.kind() == Receiver.SYNCHRONIZER) {
            Synchronizers.returned(strand, call.receiver(), site.name(), valueIsFalse);
        }
        if (call.kind() == Receiver.HANDLE
                && strand.run.program.fieldOf(call.receiver()) != null
                && site.wrote(valueIsFalse)) {
            strand.run.memory.atomicWrite(strand, cell, site, valueIsNull && Site.isSetter(site.name()));
        }
        // The call may have blocked or run a function, so its effect may have come only now.
        strand.run.memory.access(strand, cell, call.access());
        return site;
    }

    /** Such as an iterator or a key set. */
    private static boolean isView(Object result, Call call) {
        if (call.at().makesView) {
            return Receiver.of(result).isCollection();
        }
        return call.kind() == Receiver.SAFE_COLLECTION
                && !call.access().writes()
                && Receiver.of(result) == Receiver.SAFE_COLLECTION
                && result.getClass().getName().indexOf('$') >= 0;
    }

    private static boolean isShown(Strand strand) {
        return strand.run.trace.on() && !strand.muted();
    }
}
