package dev.poolcraft.fetch;

import static dev.poolcraft.ctl.RunState.RUNNING;
import static dev.poolcraft.ctl.RunState.SHUTDOWN;
import static dev.poolcraft.testkit.Tasks.TASK;

import dev.poolcraft.ctl.PoolLimits;
import dev.poolcraft.dispatch.internal.SizeLimit;
import dev.poolcraft.race.Race;
import dev.poolcraft.race.ScenarioCode;
import dev.poolcraft.testkit.WatchedThread;
import dev.poolcraft.testkit.scenario.SequentialModel;
import dev.poolcraft.testkit.scenario.Timeline;
import dev.poolcraft.worker.Worker;
import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Changes to a live pool's limits, which race each other, its queue and its workers. */
@ScenarioCode
final class ResizeLayer extends PoolLayer {
    private final Map<Thread, Change> changes = new HashMap<>();
    private Resizer resizer;
    private SequentialModel<PoolLimits> model;

    /** One call of changeLimits. */
    private static final class Change {
        PoolLimits before;
        PoolLimits after;
        boolean wokeWorker;
        boolean wokeWorkerInTime;
        int sparesAsked;
        boolean refused;
    }

    ResizeLayer(Race race, String step) {
        super(race, step);
        gap("05.6", "core + 2", () -> change(old -> old.withSizes(old.core() + 2, old.maximum() + 2)));
        gap("05.6", "core = 2", () -> change(old -> old.withSizes(2, old.maximum())));
        gap("05.6", "keep-alive", () -> change(old -> old.withKeepAliveNanos(old.keepAliveNanos() - 1)));
        rival("submitter", () -> pool.queue().add(TASK));
        rival("takes task", () -> pool.queue().poll()).when(() -> !pool.queue().isEmpty());
        rival("newcomer", () -> join(3));
        rival("shutdown", () -> pool.ctl().advanceTo(SHUTDOWN));
        bystander(() -> pool.workers().mainLock());
        keepsWinning("resizer", () -> change(old -> old.withSizes(old.core(), old.maximum() + 1)))
                .when(() -> pool.queue().isEmpty());

        startAt(RUNNING, 1, 0, sizes(3, 4));
        startAt(RUNNING, 1, 1, sizes(1, 4));
        startAt(RUNNING, 1, 3, sizes(1, 4));
    }

    @Override
    void created() {
        resizer = new Resizer(pool, this::addWorker);
        model = new SequentialModel<>(race, pool.limits().get());
        model.watch(pool.limits()::get);
        Worker idle = new Worker(
                null,
                self -> {},
                body -> new WatchedThread(() -> {
                    Change change = changes.get(Thread.currentThread());
                    change.wokeWorker = true;
                    change.wokeWorkerInTime = hasTakenEffect(change);
                }));
        idle.markStarted();
        pool.workers().add(idle);
    }

    private boolean hasTakenEffect(Change change) {
        return timeline.fromStart().sometimes(seen -> seen.limits().equals(change.after));
    }

    private void change(UnaryOperator<PoolLimits> function) {
        Change change = new Change();
        changes.put(Thread.currentThread(), change);
        Timeline<Moment>.Window call = timeline.fromNow();
        model.run(
                "changeLimits",
                () -> resizer.changeLimits(old -> {
                    change.before = old;
                    change.after = function.apply(old);
                    return change.after;
                }),
                function);
        boolean tighter = change.after.core() < change.before.core()
                || change.after.keepAliveNanos() < change.before.keepAliveNanos();
        race.promise(
                "Idle workers are woken just if the limits became tighter, and after the change",
                tighter ? change.wokeWorkerInTime : !change.wokeWorker);
        int growth = Math.max(0, change.after.core() - change.before.core());
        race.promise(
                "A larger core starts a worker for each queued task, up to the growth",
                call.sometimes(seen -> change.sparesAsked <= Math.min(growth, seen.queued()))
                        && (change.refused
                                || call.sometimes(seen -> change.sparesAsked >= Math.min(growth, seen.queued()))));
    }

    private boolean addWorker(Runnable firstTask, SizeLimit limit) {
        Change change = changes.get(Thread.currentThread());
        race.promise("Growth starts spare workers within CORE", firstTask == null && limit == SizeLimit.CORE);
        race.promise("No worker is asked for after one has failed to start", !change.refused);
        race.promise(
                "Workers are started without the main lock, since that calls the thread factory",
                !pool.workers().mainLock().isHeldByCurrentThread());
        change.sparesAsked++;
        change.refused = !join(limit.of(pool.limits().get()));
        race.promise("Workers are started after the change, or the old core size refuses them", hasTakenEffect(change));
        return !change.refused;
    }

    @Override
    protected void checkAtEnd() {
        super.checkAtEnd();
        model.check("Of several changes at once, none is lost");
    }
}
