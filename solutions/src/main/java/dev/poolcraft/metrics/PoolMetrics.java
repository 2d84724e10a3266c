package dev.poolcraft.metrics;

import dev.poolcraft.ThreadPool;
import dev.poolcraft.executor.internal.GuardedBy;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;

/**
 * Shows a pool in Micrometer until it terminates, with the names and types of meter that Micrometer gives the JDK's
 * pool, so that dashboards keep working. Each meter has the pool's name as its tag {@code name}, and none keeps the pool
 * alive. This is the one public class that needs {@code micrometer-core}.
 *
 * <p>Of several pools with the same tags, a registry shows the one that was bound last and has not terminated.
 *
 * <p>Memory consistency: any thread may bind. Reading a meter orders nothing with the tasks that it counts.
 */
public final class PoolMetrics implements MeterBinder {
    /** For each registry and set of tags, the pools that have been bound, oldest first. */
    @GuardedBy("PoolMetrics.class")
    private static final Map<MeterRegistry, Map<Tags, List<Binding>>> BINDINGS = new WeakHashMap<>();

    private final ThreadPool pool;
    private final Tags tags;

    /** Creates a binder for the pool, with further tags if any: key, value, key, value. */
    public PoolMetrics(ThreadPool pool, String... tags) {
        this.pool = pool;
        this.tags = Tags.of(tags).and("name", pool.getName());
    }

    @Override
    public void bindTo(MeterRegistry registry) {
        Meters meters = new Meters(pool, tags);
        Binding binding = new Binding(meters);
        synchronized (PoolMetrics.class) {
            List<Binding> namesakes = BINDINGS.computeIfAbsent(registry, first -> new HashMap<>())
                    .computeIfAbsent(tags, first -> new ArrayList<>());
            namesakes.forEach(earlier -> earlier.hide(registry));
            namesakes.add(binding);
            showLatest(registry, namesakes);
        }
        pool.addTaskListener(meters);
        Tags ownTags = tags; // The action must not refer to this binder, and through it to the pool.
        pool.onTermination(() -> unbind(registry, ownTags, binding));
    }

    private static synchronized void unbind(MeterRegistry registry, Tags tags, Binding binding) {
        binding.hide(registry);
        BINDINGS.getOrDefault(registry, new HashMap<>()).computeIfPresent(tags, (same, namesakes) -> {
            namesakes.remove(binding);
            showLatest(registry, namesakes);
            return namesakes.isEmpty() ? null : namesakes;
        });
    }

    private static void showLatest(MeterRegistry registry, List<Binding> namesakes) {
        // A pool that was collected without terminating never unbinds itself.
        namesakes.removeIf(binding -> !binding.shown && binding.meters.refersTo(null));
        if (!namesakes.isEmpty()) {
            namesakes.get(namesakes.size() - 1).show(registry);
        }
    }

    /** One pool's meters in one registry, shown or hidden. It keeps neither the pool nor the registry alive. */
    private static final class Binding {
        final WeakReference<Meters> meters;
        final List<Meter.Id> added = new ArrayList<>();
        boolean shown;

        Binding(Meters meters) {
            this.meters = new WeakReference<>(meters);
        }

        void show(MeterRegistry registry) {
            Meters alive = meters.get();
            if (!shown && alive != null) {
                shown = true;
                added.addAll(alive.addTo(registry));
            }
        }

        void hide(MeterRegistry registry) {
            added.forEach(registry::remove);
            added.clear();
            shown = false;
        }
    }
}
