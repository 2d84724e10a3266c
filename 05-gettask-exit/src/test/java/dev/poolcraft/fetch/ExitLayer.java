package dev.poolcraft.fetch;

import static dev.poolcraft.ctl.RunState.RUNNING;
import static dev.poolcraft.ctl.RunState.SHUTDOWN;
import static dev.poolcraft.ctl.RunState.STOP;
import static dev.poolcraft.testkit.Tasks.TASK;

import dev.poolcraft.ctl.Ctl;
import dev.poolcraft.ctl.Ctl.Snapshot;
import dev.poolcraft.ctl.RunState;
import dev.poolcraft.dispatch.internal.SizeLimit;
import dev.poolcraft.race.Race;
import dev.poolcraft.race.ScenarioCode;
import dev.poolcraft.testkit.scenario.Timeline;
import dev.poolcraft.worker.Worker;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

/** Workers that leave, while tasks come and go and the pool is resized or shut down. */
@ScenarioCode
final class ExitLayer extends PoolLayer {
    private final Map<Thread, Exit> exits = new HashMap<>();
    private final Deque<Worker> present = new ArrayDeque<>();
    private WorkerExit handler;

    /** One call of processWorkerExit. */
    private static final class Exit {
        Worker worker;
        boolean checkedWhenGone;
        int sparesAsked;
    }

    ExitLayer(Race race, String step) {
        super(race, step);
        if (isStep("05.4")) {
            gap("05.4", "after exit", () -> ask(false));
            gap("05.4", "after crash", () -> ask(true));
            rival("leaver", this::leave).when(() -> expectedCount > 0).once(); // It has yet to leave the set.
        } else {
            draws = 120;
            gap("05.5", "exit", () -> exit(false));
            gap("05.5", "crash", () -> exit(true));
            bystander(() -> pool.workers().mainLock());
            keepsWinning("newcomers", () -> join(Ctl.MAX_WORKERS))
                    .when(() -> pool.limits().get().core() == 0);
        }
        rival("submitter", this::submit).when(this::isRunning);
        rival("takes task", () -> pool.queue().poll()).when(() -> !pool.queue().isEmpty());
        rival("shutdown", () -> shutDown(SHUTDOWN)).when(this::isRunning);
        rival("shutdownNow", () -> shutDown(STOP));
        rival("grow", () -> pool.limits().set(sizes(3, 3)));
        rival("shrink", () -> pool.limits().set(sizes(1, 3).withCoreTimesOut(true)));
        rival("no core", () -> pool.limits().set(sizes(0, 3)));
        rival("newcomer", () -> join(3));

        startAt(RUNNING, isStep("05.4") ? 0 : 1, 0, sizes(0, 2));
        startAt(RUNNING, 2, 0, sizes(2, 2));
        startAt(RUNNING, 2, 1, sizes(1, 2));
        startAt(SHUTDOWN, isStep("05.4") ? 0 : 2, 1, sizes(2, 2).withCoreTimesOut(true));
        startAt(RUNNING, 1, 0, sizes(2, 2).withCoreTimesOut(true));
        startAt(STOP, 2, 0, sizes(2, 2));
    }

    @Override
    void created() {
        handler = new WorkerExit(pool, this::addWorker, this::checkFromExit);
        IntStream.range(0, expectedCount).forEach(slot -> present.add(Fixtures.addStandIn(pool)));
    }

    private static boolean needsReplacement(Moment now, boolean abruptly) {
        int core = now.limits().coreTimesOut() ? 0 : now.limits().core();
        return !now.state().isAtLeast(STOP) && (abruptly || now.count() < Math.max(core, Math.min(1, now.queued())));
    }

    private void promiseDecision(Timeline<Moment>.Window call, boolean abruptly, boolean replaces) {
        race.promise(
                "Before STOP a worker is replaced just if it crashed or the count is below the minimum",
                anyMix(call, now -> needsReplacement(now, abruptly) == replaces));
    }

    private void ask(boolean abruptly) {
        Timeline<Moment>.Window call = timeline.fromNow();
        promiseDecision(call, abruptly, handler.needsReplacement(abruptly));
    }

    private void exit(boolean abruptly) {
        if (!claimSlot()) {
            return;
        }
        Exit exit = new Exit();
        exit.worker = present.remove();
        exits.put(Thread.currentThread(), exit);
        if (!abruptly) {
            leave();
            race.step("has been told to leave by getTask");
        }
        Timeline<Moment>.Window call = timeline.fromNow();
        handler.processWorkerExit(exit.worker, abruptly);
        expectedCount -= abruptly ? 1 : 0;
        race.promise("Every exit checks for termination, once the worker is gone", exit.checkedWhenGone);
        race.promise("One exit asks for one spare worker at most", exit.sparesAsked <= 1);
        promiseDecision(call, abruptly, exit.sparesAsked == 1);
    }

    private boolean addWorker(Runnable firstTask, SizeLimit limit) {
        Exit exit = exits.get(Thread.currentThread());
        exit.sparesAsked++;
        promiseNoLock("A replacement is started with no lock held, since that calls the thread factory");
        race.promise("A replacement is a spare worker within MAXIMUM", firstTask == null && limit == SizeLimit.MAXIMUM);
        race.promise("A replacement is asked for only once the worker is gone", isGone(exit));
        return join(limit.of(pool.limits().get()));
    }

    private boolean isGone(Exit exit) {
        return !pool.workers().snapshot().contains(exit.worker);
    }

    private void checkFromExit() {
        Exit exit = exits.get(Thread.currentThread());
        exit.checkedWhenGone = isGone(exit);
        tidyIfDone();
    }

    /** TIDYING stands for "terminated" here. */
    private void tidyIfDone() {
        Snapshot now = pool.ctl().read();
        if (now.state() == STOP || pool.queue().isEmpty()) {
            pool.ctl().tryTidy(now);
        }
    }

    /** Stands in for execute, whose recheck starts a worker only if it counts none. */
    private void submit() {
        if (isRunning()) {
            pool.queue().add(TASK);
            join(1);
        }
    }

    private void shutDown(RunState target) {
        pool.ctl().advanceTo(target);
        tidyIfDone();
    }

    @Override
    protected void checkAtEnd() {
        super.checkAtEnd();
        Snapshot end = pool.ctl().read();
        if (isStep("05.5") && end.workerCount() == 0) {
            race.promise(
                    "A queued task has a worker",
                    pool.queue().isEmpty() || end.state().isAtLeast(STOP));
            race.promise("A stopped pool terminates when its last worker leaves", end.state() != STOP);
        }
    }
}
