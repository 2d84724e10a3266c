package dev.poolcraft.fetch;

import static dev.poolcraft.ctl.RunState.RUNNING;
import static dev.poolcraft.ctl.RunState.SHUTDOWN;

import dev.poolcraft.ctl.Ctl.Snapshot;
import dev.poolcraft.ctl.PoolLimits;
import dev.poolcraft.ctl.RunState;
import dev.poolcraft.dispatch.internal.PoolState;
import dev.poolcraft.race.Race;
import dev.poolcraft.race.ScenarioCode;
import dev.poolcraft.testkit.scenario.Layer;
import dev.poolcraft.testkit.scenario.Timeline;
import java.util.List;
import java.util.function.Predicate;

/** What this kata's layers have in common: a pool's shared state, its history, and rivals that change it. */
@ScenarioCode
abstract class PoolLayer extends Layer {
    record Moment(RunState state, int count, PoolLimits limits, int queued) {}

    PoolState pool;
    Timeline<Moment> timeline;

    /** The slots in the count whose workers no operation is playing. */
    int freeSlots;

    /** The workers that joined, less those that left: what the count should be. */
    int expectedCount;

    /** Set by a rival that has just changed the count. */
    boolean rivalChangedCount;

    PoolLayer(Race race, String step) {
        super(race, step);
    }

    static PoolLimits sizes(int core, int maximum) {
        return new PoolLimits(core, maximum, LIMIT.toNanos(), false);
    }

    final void startAt(RunState state, int count, int queued, PoolLimits limits) {
        startAt(state, count, queued, limits, "", () -> {});
    }

    final void startAt(RunState state, int count, int queued, PoolLimits limits, String more, Runnable setUp) {
        String words = "The pool is at " + state + " with a count of " + count + " and " + queued + " queued (core "
                + limits.core() + (limits.coreTimesOut() ? ", timing out" : "") + ", maximum " + limits.maximum() + ")";
        start(words + more, () -> {
            pool = Fixtures.pool(state, count, limits, Fixtures.tasks(queued));
            freeSlots = expectedCount = count;
            timeline = new Timeline<>(race, () -> {
                Snapshot now = pool.ctl().read();
                return new Moment(
                        now.state(),
                        now.workerCount(),
                        pool.limits().get(),
                        pool.queue().size());
            });
            created();
            setUp.run();
        });
    }

    /** Called once {@link #pool} exists. */
    abstract void created();

    final boolean isRunning() {
        return pool.ctl().state() == RUNNING;
    }

    /** Adds a worker to the count if the state and the given size allow it, and says whether it did. */
    final boolean join(int most) {
        while (true) {
            Snapshot now = pool.ctl().read();
            boolean admitted =
                    now.isRunning() || (now.state() == SHUTDOWN && !pool.queue().isEmpty());
            if (!admitted || now.workerCount() >= most) {
                return false;
            }
            if (pool.ctl().tryAddWorker(now)) {
                expectedCount++;
                rivalChangedCount = true;
                return true;
            }
        }
    }

    /** Claims a slot for the calling operation, if one is left. */
    final boolean claimSlot() {
        return freeSlots-- > 0;
    }

    final void leave() {
        pool.ctl().removeWorker();
        expectedCount--;
        rivalChangedCount = true;
    }

    /** A call reads the count, the limits and the queue at different instants, so it may act on any mix of them. */
    static boolean anyMix(Timeline<Moment>.Window window, Predicate<Moment> condition) {
        List<PoolLimits> limits =
                window.values().stream().map(Moment::limits).distinct().toList();
        List<Integer> queued =
                window.values().stream().map(Moment::queued).distinct().toList();
        List<RunState> states =
                window.values().stream().map(Moment::state).distinct().toList();
        return window.sometimes(seen -> states.stream()
                .anyMatch(state -> limits.stream()
                        .anyMatch(sizes -> queued.stream()
                                .anyMatch(tasks -> condition.test(new Moment(state, seen.count(), sizes, tasks))))));
    }

    @Override
    protected void checkAtEnd() {
        race.promise(
                "Each worker that leaves takes exactly one from the count",
                pool.ctl().workerCount() == expectedCount);
    }
}
