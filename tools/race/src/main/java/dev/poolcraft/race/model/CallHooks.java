package dev.poolcraft.race.model;

import dev.poolcraft.race.run.Access;
import dev.poolcraft.race.run.Cell;
import dev.poolcraft.race.run.Fiber;
import dev.poolcraft.race.run.Memory;
import dev.poolcraft.race.run.Origin;
import dev.poolcraft.race.run.Program;
import dev.poolcraft.race.run.Run;
import dev.poolcraft.race.run.Site;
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
            ReceiverKind kind,
            @Nullable Cell cell) {
        Access access() {
            return kind == ReceiverKind.SYNCHRONIZER ? Access.UPDATE : at.site.access();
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
        Fiber fiber = Fiber.current();
        CallSite at = CallSite.of(fiber.run.program, siteId);
        ReceiverKind kind = at.on(receiver).kind();
        boolean isPlain = kind == ReceiverKind.PLAIN_COLLECTION || kind == ReceiverKind.VIEW;
        if (kind == ReceiverKind.OTHER || (isPlain && at.site.origin() == Origin.SCENARIO)) {
            return null;
        }
        Memory memory = fiber.run.memory;
        return switch (kind) {
            case MODELLED -> modelled(fiber, at, receiver);
            case ATOMIC, SAFE_COLLECTION -> shared(fiber, at, receiver, kind, memory.cell(receiver));
            case ATOMIC_ARRAY -> shared(fiber, at, receiver, kind, memory.cell(receiver, index));
            case HANDLE -> shared(fiber, at, receiver, kind, cellBehind(receiver, target, index, fiber.run));
            case SYNCHRONIZER -> shared(fiber, at, receiver, kind, memory.cell(Synchronizers.stateOf(receiver)));
            case PLAIN_COLLECTION -> plain(fiber, at, receiver, memory.cell(receiver));
            case VIEW -> view(fiber, at, receiver, memory.aliased(receiver));
            case PLAIN_OBJECT -> Hooks.plain(fiber, at.on(receiver).site(), memory.cell(receiver), false);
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
        if (collection != null && ReceiverKind.of(collection).isCollection()) {
            before(collection, null, 0, siteId);
        }
    }

    /** The JDK lets any weak compare-and-set fail for no reason. */
    @SuppressWarnings("unused") // Both hooks of FallibleCalls take the receiver.
    public static boolean weakCompareAndSetFails(Object atomic) {
        return Fiber.current().takesRareCourse(Action.MISHAP, "fails spuriously");
    }

    /** No bystander can hold a lock that the caller holds, or one of the code's own making. */
    public static boolean tryLockFails(@Nullable Object lock) {
        Fiber fiber = Fiber.current();
        return lock != null
                && fiber.run.hasBystanders
                && ReceiverKind.of(lock) != ReceiverKind.OTHER
                && !(lock instanceof ModelSynchronizer)
                && !ModelThread.current().locks.includes(lock)
                && fiber.takesRareCourse(Action.MISHAP, "finds the lock held by a bystander");
    }

    private static Call plain(Fiber fiber, CallSite at, Object receiver, Cell cell) {
        Hooks.plain(fiber, at.site, cell, false);
        return new Call(at, receiver, ReceiverKind.PLAIN_COLLECTION, cell);
    }

    private static @Nullable Call view(Fiber fiber, CallSite at, Object view, @Nullable Cell collection) {
        if (collection == null) {
            return null;
        }
        return collection.isThreadSafe()
                ? shared(fiber, at, view, ReceiverKind.SAFE_COLLECTION, collection)
                : plain(fiber, at, view, collection);
    }

    private static Call modelled(Fiber fiber, CallSite at, Object receiver) {
        int gate = at.gate;
        if (receiver instanceof ModelSynchronizer) {
            // These call back into the subclass, whose own steps follow at once.
            gate = at.acquiresOrReleases ? Run.CLOSED : gate;
            if (at.usesState) {
                fiber.run.winner.cutIn(fiber, at.site);
            }
        } else if (at.probesLock) {
            fiber.run.memory.markContended(Program.LOCKS_ARE_PROBED);
        }
        fiber.step(at.site, gate);
        return new Call(at, receiver, ReceiverKind.MODELLED, null);
    }

    private static Call shared(Fiber fiber, CallSite at, Object receiver, ReceiverKind kind, Cell cell) {
        fiber.run.winner.cutIn(fiber, at.site);
        fiber.step(at.site, at.site.id());
        Call call = new Call(at, receiver, kind, cell);
        fiber.run.memory.access(fiber, cell, call.access());
        if (kind == ReceiverKind.SAFE_COLLECTION) {
            fiber.enter(cell, at.traverses);
            // A concurrent map holds a real lock while it runs a function, so the function cannot be paused.
            fiber.computing |= at.computes;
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
        Fiber fiber = Fiber.current();
        Site site = token instanceof Call call ? finish(fiber, call, value == 0, false) : (Site) token;
        // Describing an atomic walks the stack, which is too slow for the rounds of a loop that the trace leaves out.
        if (isShown(fiber) && fiber.run.trace.latest(fiber) != null) {
            String text = token instanceof Call call && call.receiver() instanceof AtomicInteger word
                    ? PackedInts.describeCall(site, value, word.get(), fiber)
                    : Values.describe(value, site.valueType());
            fiber.run.trace.value(fiber, site, text);
        }
    }

    public static void after(@Nullable Object value, @Nullable Object token) {
        if (token == null) {
            return;
        }
        Fiber fiber = Fiber.current();
        Site site = token instanceof Call call ? finish(fiber, call, false, value == null) : (Site) token;
        if (token instanceof Call call && call.cell() != null && value != null && isView(value, call)) {
            fiber.run.memory.alias(value, call.cell());
        }
        if (isShown(fiber) && site.valueType() != 'V') {
            fiber.run.trace.value(fiber, site, Values.describe(value));
        }
    }

    private static Site finish(Fiber fiber, Call call, boolean valueIsFalse, boolean valueIsNull) {
        Site site = call.at().site;
        if (valueIsFalse && call.at().comparesAndSets) {
            fiber.compareAndSetFailed();
        }
        Cell cell = call.cell();
        if (cell == null || call.kind() == ReceiverKind.PLAIN_COLLECTION || fiber.observer) {
            return site;
        }
        if (call.kind() != ReceiverKind.SAFE_COLLECTION) {
            fiber.run.trace.returned(fiber, site);
        }
        if (call.kind() == ReceiverKind.SYNCHRONIZER) {
            Synchronizers.returned(fiber, call.receiver(), site.name(), valueIsFalse);
        }
        if (call.kind() == ReceiverKind.HANDLE
                && fiber.run.program.fieldOf(call.receiver()) != null
                && site.wrote(valueIsFalse)) {
            fiber.run.memory.atomicWrite(fiber, cell, site, valueIsNull && Site.isSetter(site.name()));
        }
        // The call may have blocked or run a function, so its effect may have come only now.
        fiber.run.memory.access(fiber, cell, call.access());
        return site;
    }

    /** Such as an iterator or a key set. */
    private static boolean isView(Object result, Call call) {
        if (call.at().makesView) {
            return ReceiverKind.of(result).isCollection();
        }
        return call.kind() == ReceiverKind.SAFE_COLLECTION
                && !call.access().writes()
                && ReceiverKind.of(result) == ReceiverKind.SAFE_COLLECTION
                && result.getClass().getName().indexOf('$') >= 0;
    }

    private static boolean isShown(Fiber fiber) {
        return fiber.run.trace.on() && !fiber.muted();
    }
}
