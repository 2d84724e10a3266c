package dev.poolcraft.testkit.scenario;

import dev.poolcraft.race.Race;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * Every value that some shared state has had. A call that reads such state may act on any value that it had during the
 * call, so this is what its result is judged by.
 *
 * @param <T> an immutable picture of the state
 */
public final class Timeline<T> {
    private final List<T> values = new ArrayList<>();
    private final List<BiConsumer<T, T>> listeners = new ArrayList<>();
    private final Race race;

    /** From now on takes a picture between any two steps. */
    public Timeline(Race race, Supplier<T> picture) {
        this.race = race;
        values.add(picture.get());
        race.invariant("The shared state can be read", () -> {
            T value = picture.get();
            T before = latest();
            if (!value.equals(before)) {
                values.add(value);
                listeners.forEach(listener -> listener.accept(before, value));
            }
            return true;
        });
    }

    /** From now on promises that the rule holds of each change: of the value before it and the value after it. */
    public void everyChange(String promise, BiPredicate<T, T> rule) {
        onChange((before, after) -> race.promise(promise, rule.test(before, after)));
    }

    /** From now on tells the listener of each change, between steps. Like an invariant, it must only read. */
    public void onChange(BiConsumer<T, T> listener) {
        listeners.add(listener);
    }

    /** The value just before the latest step. */
    public T latest() {
        return values.get(values.size() - 1);
    }

    /** Opens a window that reaches from now to whenever it is asked. */
    public Window fromNow() {
        return new Window(values.size() - 1);
    }

    /** Opens a window that reaches back to the first picture. */
    public Window fromStart() {
        return new Window(0);
    }

    /** The values since some moment. */
    public final class Window {
        private final int first;
        private int end = Integer.MAX_VALUE;

        private Window(int first) {
            this.first = first;
        }

        /** Takes in no later values. */
        public void close() {
            end = values.size();
        }

        /** The values in order, the one at the opening included. */
        public List<T> values() {
            return List.copyOf(values.subList(first, Math.min(end, values.size())));
        }

        /** Whether the condition held at some instant. */
        public boolean sometimes(Predicate<T> condition) {
            for (T value : values()) {
                if (condition.test(value)) {
                    return true;
                }
            }
            return false;
        }

        /** Whether the condition held throughout. */
        public boolean always(Predicate<T> condition) {
            return !sometimes(condition.negate());
        }
    }
}
