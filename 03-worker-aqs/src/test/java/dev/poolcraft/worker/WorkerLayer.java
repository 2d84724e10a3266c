package dev.poolcraft.worker;

import dev.poolcraft.race.Race;
import dev.poolcraft.race.ScenarioCode;
import dev.poolcraft.testkit.WatchedThread;
import dev.poolcraft.testkit.scenario.Layer;
import dev.poolcraft.testkit.scenario.Operation;
import dev.poolcraft.testkit.scenario.Timeline;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Semaphore;

/** One worker's lock, between its own thread and those who would interrupt it. */
@ScenarioCode
final class WorkerLayer extends Layer {
    private final Worker worker = new Worker(null, self -> {}, body -> new WatchedThread(this::onInterrupt));
    private final Semaphore taskMayEnd = new Semaphore(0);
    private final List<Thread> interruptedBy = new ArrayList<>();
    private final Set<Thread> sparingTasks = new HashSet<>();

    private boolean starting;
    private boolean started;

    /** The threads between a call that takes the lock and the end of their unlock. */
    private int mayHold;

    /** The threads that have taken the lock and have not begun to free it. */
    private int surelyHold;

    private record Moment(boolean starting, boolean started, int mayHold, int surelyHold) {}

    private final Timeline<Moment> timeline =
            new Timeline<>(race, () -> new Moment(starting, started, mayHold, surelyHold));

    WorkerLayer(Race race, String step) {
        super(race, step);
        Operation markStarted = gap("03.1", "markStarted", this::markStarted)
                .when(() -> !started)
                .once();
        gap("03.1", "task", () -> runTask(() -> race.step("runs a task")))
                .when(() -> started)
                .waitsWhile(
                        "Freeing the lock wakes a thread that waits for it", () -> surelyHold > 0, taskMayEnd::release);
        gap("03.1", "tryLock", this::tryLock);
        gap("03.1", "isBusy", this::isBusy);
        gap("03.2", "ifIdle", this::interruptIfIdle);
        gap("03.2", "ifStarted", this::interruptIfStarted);
        Operation longTask = rival("long task", () -> runTask(taskMayEnd::acquireUninterruptibly))
                .when(() -> started && surelyHold == 0)
                .waitsWhile(
                        "Freeing the lock wakes a thread that waits for it", () -> surelyHold > 0, taskMayEnd::release);
        rival("task ends", taskMayEnd::release).when(() -> surelyHold > 0);

        start("The worker has not started", () -> {});
        start("The worker is idle", () -> begin(markStarted));
        start("The worker is running a task", () -> begin(markStarted, longTask));
    }

    private void markStarted() {
        starting = true;
        worker.markStarted();
        started = true;
    }

    private void runTask(Runnable task) {
        mayHold++;
        worker.lock();
        hold(task);
    }

    private void hold(Runnable work) {
        race.promise("The lock has one holder at a time", ++surelyHold == 1);
        race.promise("The lock cannot be taken before markStarted", starting);
        work.run();
        race.promise("A worker is busy for as long as its lock is held", worker.isBusy());
        surelyHold--;
        worker.unlock();
        mayHold--;
    }

    private void tryLock() {
        Timeline<Moment>.Window call = timeline.fromNow();
        mayHold++;
        if (worker.tryLock()) {
            hold(() -> race.step("holds the lock"));
        } else {
            mayHold--;
            race.promise("tryLock fails only if the lock is held or the worker has not started", hadRival(call));
        }
    }

    /** For a caller that counted itself in {@code mayHold}. */
    private static boolean hadRival(Timeline<Moment>.Window call) {
        return call.sometimes(moment -> !moment.started() || moment.mayHold() > 1);
    }

    private void isBusy() {
        Timeline<Moment>.Window call = timeline.fromNow();
        boolean busy = worker.isBusy();
        race.promise(
                "isBusy is true just while somebody holds the lock",
                call.sometimes(moment -> busy ? moment.mayHold() > 0 : moment.surelyHold() == 0));
    }

    private void interruptIfIdle() {
        Timeline<Moment>.Window call = timeline.fromNow();
        mayHold++;
        sparingTasks.add(Thread.currentThread());
        boolean did = worker.interruptIfIdle();
        sparingTasks.remove(Thread.currentThread());
        mayHold--;
        race.promise("interruptIfIdle says whether it interrupted the thread", did == hasInterrupted());
        race.promise("A worker that is idle throughout is interrupted", did || hadRival(call));
    }

    private void interruptIfStarted() {
        boolean startedBefore = started;
        worker.interruptIfStarted();
        race.promise("A worker that has started is interrupted, busy or idle", hasInterrupted() || !startedBefore);
    }

    private boolean hasInterrupted() {
        return interruptedBy.removeIf(Thread.currentThread()::equals);
    }

    private void onInterrupt() {
        race.step("interrupts the worker");
        race.promise("A worker that has not started is never interrupted", starting);
        race.promise(
                "An interrupt meant for an idle worker never hits a task",
                surelyHold == 0 || !sparingTasks.contains(Thread.currentThread()));
        interruptedBy.add(Thread.currentThread());
    }

    @Override
    protected void checkAtEnd() {
        race.promise("When all have left, a worker that has started is idle", worker.tryLock() == started);
    }
}
