package dev.poolcraft.dispatch.internal;

import static dev.poolcraft.ctl.RunState.RUNNING;
import static dev.poolcraft.ctl.RunState.SHUTDOWN;
import static dev.poolcraft.ctl.RunState.STOP;
import static dev.poolcraft.testkit.Tasks.TASK;

import dev.poolcraft.ctl.Ctl.Snapshot;
import dev.poolcraft.ctl.PoolLimits;
import dev.poolcraft.ctl.RunState;
import dev.poolcraft.race.Race;
import dev.poolcraft.race.ScenarioCode;
import dev.poolcraft.testkit.scenario.Layer;
import dev.poolcraft.testkit.scenario.SequentialModel;
import dev.poolcraft.testkit.scenario.Timeline;
import java.util.function.Predicate;

/** The slots in the worker count, and all that decides whether there is one to be had. */
@ScenarioCode
final class SlotLayer extends Layer {
    private HalfPool pool;
    private SequentialModel<Snapshot> model;
    private Timeline<Surroundings> surroundings;
    private int workers;

    /** What cannot be read in one step with the control word, so that any value during a call will do. */
    private record Surroundings(PoolLimits limits, boolean queueIsEmpty) {}

    SlotLayer(Race race, String step) {
        super(race, step);
        draws = 150;
        gap("04.1", "core slot", () -> reserve(TASK, SizeLimit.CORE));
        gap("04.1", "spare slot", () -> reserve(null, SizeLimit.MAXIMUM));
        rival("shutdown", () -> advanceTo(SHUTDOWN)).when(() -> pool.ctl.state() == RUNNING);
        rival("shutdownNow", () -> advanceTo(STOP));
        rival("leaver", this::leave).when(() -> workers > 0);
        comesAndGoes("replaced", this::leave, this::join).when(() -> workers > 0);
        rival("takes task", () -> pool.queue.poll()).when(() -> !pool.queue.isEmpty());
        rival("resize", () -> pool.state.limits().set(new PoolLimits(1, 1, 0, false)));
        keepsWinning("newcomers", this::join)
                .when(() -> pool.state.limits().get().core() > 2);

        startAt(RUNNING, 0, 1, 2);
        startAt(RUNNING, 1, 2, 3);
        startAt(RUNNING, 2, 2, 2);
        startAt(SHUTDOWN, 1, 2, 2);
        startAt(RUNNING, 1, 1_000_000, 1_000_000);
    }

    private void startAt(RunState state, int count, int core, int maximum) {
        String words = "The pool is at %s with a task queued, count %d, core %d and maximum %d";
        start(words.formatted(state, count, core, maximum), () -> {
            pool = HalfPool.at(state, count, core, maximum);
            pool.queue.add(TASK);
            workers = count;
            model = new SequentialModel<>(race, new Snapshot(state, count));
            model.watch(pool.ctl::read);
            surroundings = new Timeline<>(
                    race, () -> new Surroundings(pool.state.limits().get(), pool.queue.isEmpty()));
        });
    }

    private static Snapshot counted(Snapshot now, int change) {
        return new Snapshot(now.state(), now.workerCount() + change);
    }

    private void reserve(Runnable firstTask, SizeLimit limit) throws Exception {
        Timeline<Surroundings>.Window call = surroundings.fromNow();
        model.call("reserveSlot", () -> pool.starter.reserveSlot(firstTask, limit), (now, reserved) -> {
            Predicate<Surroundings> admitted =
                    seen -> now.isRunning() || (now.state() == SHUTDOWN && firstTask == null && !seen.queueIsEmpty());
            Predicate<Surroundings> room = seen -> now.workerCount() < limit.of(seen.limits());
            if (reserved) {
                return call.sometimes(admitted) && call.sometimes(room) ? counted(now, +1) : null;
            }
            return call.always(admitted.and(room)) ? null : now;
        });
        call.close();
    }

    private void advanceTo(RunState target) {
        model.run(
                "advanceTo(" + target + ")",
                () -> pool.ctl.advanceTo(target),
                now -> now.state().canMoveTo(target) ? new Snapshot(target, now.workerCount()) : now);
    }

    private boolean leave() {
        if (workers-- <= 0) {
            return false;
        }
        model.run("removeWorker", pool.ctl::removeWorker, now -> counted(now, -1));
        return true;
    }

    private void join() throws Exception {
        model.call("a newcomer", () -> pool.ctl.tryAddWorker(pool.ctl.read()), (now, did) -> counted(now, did ? 1 : 0));
    }

    @Override
    protected void checkAtEnd() throws Exception {
        model.call("read", pool.ctl::read, (now, seen) -> now.equals(seen) ? now : null);
        model.check("A slot is reserved just if, at one instant, the state admits a worker and there is room");
    }
}
