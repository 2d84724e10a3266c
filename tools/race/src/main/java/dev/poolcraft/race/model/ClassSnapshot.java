package dev.poolcraft.race.model;

import dev.poolcraft.race.run.Fiber;
import dev.poolcraft.race.run.Member;
import dev.poolcraft.race.run.Program;
import dev.poolcraft.race.run.Run;
import dev.poolcraft.race.run.StaticSnapshots;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.AtomicMarkableReference;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.atomic.AtomicStampedReference;
import java.util.concurrent.atomic.DoubleAccumulator;
import java.util.concurrent.atomic.DoubleAdder;
import java.util.concurrent.atomic.LongAccumulator;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A snapshot of a class's static fields and of what they reach, so that every schedule can start from the same. */
public final class ClassSnapshot implements StaticSnapshots.Snapshot {

    /** More than this is a table that nobody changes. */
    private static final int MOST_OBJECTS = 10_000;

    private final Class<?> type;
    private final Program program;
    private final List<Runnable> restorers = new ArrayList<>();
    private final Set<Object> reached = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Deque<Object> toVisit = new ArrayDeque<>();

    private ClassSnapshot(Class<?> type, Program program) {
        this.type = type;
        this.program = program;
    }

    /** Called as a class initialiser begins. It runs in one schedule only, so it must take no steps. */
    public static void initialiserBegins() {
        Fiber fiber = Fiber.evenIfDiscarded();
        fiber.mute();
        fiber.run.initialisers.begin();
    }

    /** Called before it returns, for a class whose state is to be reset. */
    public static void initialised(Class<?> type) {
        Run run = Fiber.evenIfDiscarded().run;
        run.initialisers.takeAtEnd(List.of(new ClassSnapshot(type, run.program)));
    }

    public static void initialiserEnds() {
        Fiber fiber = Fiber.evenIfDiscarded();
        fiber.run.initialisers.end();
        fiber.unmute();
    }

    @Override
    public Collection<Object> take() {
        restorers.clear();
        reached.clear();
        reached.add(Member.ownerFor(type));
        saveFields(type, null);
        while (!toVisit.isEmpty() && reached.size() < MOST_OBJECTS) {
            save(toVisit.remove());
        }
        toVisit.clear();
        return restorers.isEmpty() ? List.of() : reached;
    }

    @Override
    public void restore() {
        restorers.forEach(Runnable::run);
    }

    private void visit(@Nullable Object object) {
        if (object != null && !(object instanceof String) && reached.add(object)) {
            toVisit.add(object);
        }
    }

    private <T> void keep(T value, Consumer<T> setter) {
        restorers.add(() -> setter.accept(value));
    }

    private void keepReference(@Nullable Object value, Consumer<@Nullable Object> setter) {
        restorers.add(() -> setter.accept(value));
        visit(value);
    }

    @SuppressWarnings("unchecked") // Only what came out of an object is put back into it.
    private void save(Object object) {
        if (object.getClass().isArray()) {
            saveArray(object);
        } else if (object instanceof Map<?, ?> map && isJdkCollection(map)) {
            saveMap((Map<Object, Object>) map);
        } else if (object instanceof Collection<?> collection && isJdkCollection(collection)) {
            saveCollection((Collection<Object>) collection);
        } else {
            saveAtomic(object);
        }
        for (Class<?> owner = object.getClass(); owner != null && isOpen(owner); owner = owner.getSuperclass()) {
            saveFields(owner, object);
        }
    }

    /** The JDK's packages are closed to reflection, so each kind is saved through its own methods. */
    @SuppressWarnings("unchecked") // Only what came out of an atomic is put back into it.
    private void saveAtomic(Object object) {
        if (object instanceof AtomicInteger atomic) {
            keep(atomic.get(), atomic::set);
        } else if (object instanceof AtomicLong atomic) {
            keep(atomic.get(), atomic::set);
        } else if (object instanceof AtomicBoolean atomic) {
            keep(atomic.get(), atomic::set);
        } else if (object instanceof AtomicReference<?> atomic) {
            keepReference(atomic.get(), ((AtomicReference<@Nullable Object>) atomic)::set);
        } else if (object instanceof AtomicStampedReference<?> atomic) {
            int stamp = atomic.getStamp();
            keepReference(
                    atomic.getReference(),
                    value -> ((AtomicStampedReference<@Nullable Object>) atomic).set(value, stamp));
        } else if (object instanceof AtomicMarkableReference<?> atomic) {
            boolean mark = atomic.isMarked();
            keepReference(
                    atomic.getReference(),
                    value -> ((AtomicMarkableReference<@Nullable Object>) atomic).set(value, mark));
        } else if (object instanceof AtomicIntegerArray array) {
            IntStream.range(0, array.length()).forEach(i -> keep(array.get(i), value -> array.set(i, value)));
        } else if (object instanceof AtomicLongArray array) {
            IntStream.range(0, array.length()).forEach(i -> keep(array.get(i), value -> array.set(i, value)));
        } else if (object instanceof AtomicReferenceArray<?> any) {
            AtomicReferenceArray<@Nullable Object> array = (AtomicReferenceArray<@Nullable Object>) any;
            IntStream.range(0, array.length()).forEach(i -> keepReference(array.get(i), value -> array.set(i, value)));
        } else if (object instanceof LongAdder adder) {
            keepSum(adder.sum(), adder::reset, adder::add);
        } else if (object instanceof DoubleAdder adder) {
            keepSum(adder.sum(), adder::reset, adder::add);
        } else if (object instanceof LongAccumulator accumulator) {
            keepSum(accumulator.get(), accumulator::reset, accumulator::accumulate);
        } else if (object instanceof DoubleAccumulator accumulator) {
            keepSum(accumulator.get(), accumulator::reset, accumulator::accumulate);
        }
    }

    private <T> void keepSum(T sum, Runnable reset, Consumer<T> add) {
        restorers.add(reset);
        keep(sum, add);
    }

    private static boolean isJdkCollection(Object object) {
        return object.getClass().getClassLoader() == null && ReceiverKind.of(object) != ReceiverKind.OTHER;
    }

    /** A run may end while a static lock is held, so the model's locks are saved too. */
    private boolean isOpen(Class<?> owner) {
        return program.originOf(owner.getName()) != null
                || owner == ModelSynchronizer.class
                || owner == WaitQueue.class
                || ModelCondition.class.isAssignableFrom(owner);
    }

    private void saveFields(Class<?> owner, @Nullable Object object) {
        for (Field field : owner.getDeclaredFields()) {
            if (Modifier.isStatic(field.getModifiers()) == (object == null) && !field.isSynthetic()) {
                Object value = Fields.read(field, object);
                if (!Modifier.isFinal(field.getModifiers())) {
                    restorers.add(() -> Fields.write(field, object, value));
                }
                visit(field.getType().isPrimitive() ? null : value);
            }
        }
    }

    private void saveArray(Object array) {
        int length = Array.getLength(array);
        Object copy = Array.newInstance(array.getClass().componentType(), length);
        System.arraycopy(array, 0, copy, 0, length);
        restorers.add(() -> System.arraycopy(copy, 0, array, 0, length));
        if (array instanceof Object[] elements) {
            Arrays.stream(elements).forEach(this::visit);
        }
    }

    private void saveCollection(Collection<Object> collection) {
        List<Object> elements = new ArrayList<>(collection);
        elements.forEach(this::visit);
        restorers.add(() -> {
            collection.clear();
            collection.addAll(elements);
        });
    }

    private void saveMap(Map<Object, Object> map) {
        List<Object> keys = new ArrayList<>(map.keySet());
        List<Object> values = new ArrayList<>(map.values());
        keys.forEach(this::visit);
        values.forEach(this::visit);
        restorers.add(() -> {
            map.clear();
            for (int i = 0; i < keys.size(); i++) {
                map.put(keys.get(i), values.get(i));
            }
        });
    }
}
