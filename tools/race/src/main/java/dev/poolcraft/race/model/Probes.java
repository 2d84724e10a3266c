package dev.poolcraft.race.model;

import dev.poolcraft.race.run.Member;
import dev.poolcraft.race.run.Origin;
import dev.poolcraft.race.run.Probe;
import dev.poolcraft.race.run.Site;
import dev.poolcraft.race.trace.TraceEvent.Kind;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Names each kind of cell for a trace, and says how to look into it. */
final class Probes {

    private Probes() {}

    /** {@code site} is the instruction that first uses the cell, whose operation says what the code calls it. */
    static @Nullable Probe of(Object object, Object part, Site site) {
        String owner = site.owner();
        String name = site.operation().target();
        if (site.operation().action().kind() != Kind.CALL
                && part.equals(site.member().id())) {
            return fieldOf(object, part);
        }
        if (object instanceof ModelSynchronizer synchronizer) {
            return synchronizer(synchronizer, owner, name);
        }
        if (object instanceof MonitorCalls.Monitor monitor) {
            Supplier<@Nullable Thread> holder = () -> monitor.owner == null ? null : monitor.owner.thread;
            return new Probe(owner, "monitor of " + name, () -> heldBy(holder.get()), holder, false);
        }
        if (object instanceof ModelThread thread) {
            Probe flag = new Probe(
                    owner, thread.column() + "'s interrupt flag", () -> "" + thread.interruptPending(), null, true);
            return site.name().contains("nterrupt") ? flag : null;
        }
        if (part instanceof Integer index) {
            return object.getClass().isArray() && index >= 0 && index < Array.getLength(object)
                    ? plain(
                            Values.describe(object),
                            name.replace("[]", "") + "[" + index + "]",
                            () -> Values.describe(Array.get(object, index)))
                    : null;
        }
        if (object instanceof AtomicInteger word) {
            IntFunction<String> decoder = PackedInts.decoderOfCaller();
            return plain(owner, name, () -> decoder.apply(word.get()));
        }
        if (part instanceof String behindAHandle && !behindAHandle.isEmpty()) {
            return fieldOf(object, part);
        }
        if (Values.hasContent(object)) {
            return plain(owner, name, () -> Values.content(object));
        }
        // The copies of the JDK's queues take locks even to tell their size, but most keep it in this field.
        return field(object, field -> field.getName().equals("count"))
                .map(count -> plain(owner, name + ".size", () -> Values.content(Fields.read(count, object))))
                .orElse(null);
    }

    private static @Nullable Probe fieldOf(Object object, Object id) {
        return field(object, field -> Member.of(field).id().equals(id))
                .map(field -> plain(
                        Values.describe(object), field.getName(), () -> Values.describe(Fields.read(field, object))))
                .orElse(null);
    }

    private static Probe plain(String owner, String name, Supplier<String> value) {
        return new Probe(owner, name, value, null, false);
    }

    private static Probe synchronizer(ModelSynchronizer synchronizer, String owner, String name) {
        String type = synchronizer.getClass().getName();
        boolean exclusive = type.contains(".ReentrantLock$");
        Supplier<String> value = () -> exclusive || synchronizer.ownerForTrace() != null
                ? heldBy(synchronizer.ownerForTrace())
                : Long.toString(synchronizer.stateForTrace());
        // A JDK lock goes by its variable. Any other synchronizer, a JDK pool's worker too, is called from inside.
        boolean isJdks = JdkCopies.originOf(JdkCopies.original(type.replace('.', '/'))) == Origin.JDK_LIBRARY;
        return new Probe(
                owner,
                isJdks ? name : Values.describe(synchronizer) + ".state",
                value,
                synchronizer::ownerForTrace,
                false);
    }

    private static String heldBy(@Nullable Thread holder) {
        return holder == null ? "free" : "held by " + Values.describe(holder);
    }

    private static Optional<Field> field(Object object, Predicate<Field> wanted) {
        return Fields.of(object.getClass())
                .filter(wanted)
                .filter(Field::trySetAccessible)
                .findFirst();
    }
}
