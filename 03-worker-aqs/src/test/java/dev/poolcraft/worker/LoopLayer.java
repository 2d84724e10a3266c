package dev.poolcraft.worker;

import static dev.poolcraft.ctl.RunState.RUNNING;
import static dev.poolcraft.ctl.RunState.SHUTDOWN;
import static dev.poolcraft.ctl.RunState.STOP;

import dev.poolcraft.ctl.Ctl;
import dev.poolcraft.ctl.RunState;
import dev.poolcraft.race.Race;
import dev.poolcraft.race.ScenarioCode;
import dev.poolcraft.testkit.scenario.Layer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** One {@link WorkerLoop}, the workers that share it, and those who shut their pool down. */
@ScenarioCode
final class LoopLayer extends Layer {
    private final Map<Thread, WorkerRun> runs = new LinkedHashMap<>();
    private Ctl ctl;
    private WorkerLoop loop;
    private boolean interruptedAtFirst;
    private boolean tasksThrow;
    private boolean stopIsOver;

    /** One worker, played by the thread that made this, and what has happened to it. */
    private final class WorkerRun {
        final Thread thread = Thread.currentThread();
        final List<String> events = new ArrayList<>();
        final RuntimeException failure = tasksThrow ? new IllegalStateException("thrown by the task") : null;
        final Worker worker;
        boolean heldByBystander;
        int othersAtTheLock;

        WorkerRun(boolean started) {
            worker = new Worker(started ? null : this::task, self -> {}, body -> new Thread() {
                @Override
                public void interrupt() {
                    thread.interrupt();
                }

                @Override
                public boolean isInterrupted() {
                    return thread.isInterrupted();
                }
            });
            if (started) {
                worker.markStarted();
            }
            if (interruptedAtFirst) {
                thread.interrupt();
            }
            runs.put(thread, this);
        }

        void task() {
            during("task");
            if (failure != null) {
                throw failure;
            }
        }

        /** Notes a hook or a task, and checks the conditions that it runs in. */
        void during(String event) {
            events.add(event);
            promiseNoLock("Hooks and tasks run with no lock but their own worker's, so that workers run side by side");
            race.step("is in the " + event);
            race.promise("Hooks and tasks run under the worker's lock", worker.isBusy() && !heldByBystander);
            checkFlag();
        }

        /** Notes a call to the task source or the exit handler, and checks that the worker is idle for it. */
        void between(String event) {
            events.add(event);
            promiseNoLock("A worker holds no lock between tasks, where it may sleep for days");
            race.promise("A worker is idle between tasks", !worker.isBusy() || othersAtTheLock > 0);
        }

        void checkFlag() {
            boolean mustBeSet = stopIsOver;
            boolean set = thread.isInterrupted();
            race.promise("Once shutdownNow has returned, the worker's task is interrupted", set || !mustBeSet);
            race.promise(
                    "Before STOP, no interrupt reaches a hook or a task",
                    !set || ctl.state().isAtLeast(STOP));
        }

        void expect(Runnable call, String expected) {
            RuntimeException thrown = null;
            try {
                call.run();
            } catch (RuntimeException passedOn) {
                thrown = passedOn;
            }
            race.promise(
                    "What a task throws is passed on unchanged, and nothing else", Objects.equals(thrown, failure));
            race.promise(
                    "The worker goes through: " + expected,
                    String.join(", ", events).equals(expected));
            race.promise(
                    "Each task that ran is counted", worker.completedTasks() == Collections.frequency(events, "task"));
            race.promise("The worker's lock is freed", !worker.isBusy() || othersAtTheLock > 0);
        }
    }

    LoopLayer(Race race, String step) {
        super(race, step);
        if (isStep("03.5")) {
            gap("03.5", "settle", this::settle).withoutStrayInterrupts();
            rival("shutdownNow and a second worker", () -> {
                        stop();
                        settle();
                    })
                    .withoutStrayInterrupts()
                    .preemptible();
        } else {
            gap("03.6", "runTask", this::runTask).withoutStrayInterrupts();
            gap("03.7", "runWorker", this::runWorker).withoutStrayInterrupts();
            rival("shutdown", () -> {
                        ctl.advanceTo(SHUTDOWN);
                        wakeIdleWorkers();
                    })
                    .preemptible();
            rival("resize", this::wakeIdleWorkers);
            bystander(pause -> runs.values().stream().findFirst().ifPresent(run -> holdLockOf(run, pause)));
        }
        rival("shutdownNow", this::stop).preemptible();

        for (RunState from : List.of(RUNNING, SHUTDOWN, STOP)) {
            start("The pool is at " + from, () -> createLoop(from));
        }
        start("The pool is running, and the worker has a left-over interrupt", () -> {
            createLoop(RUNNING);
            interruptedAtFirst = true;
        });
        if (reached("03.6")) {
            start("The pool is running, and its tasks throw", () -> {
                createLoop(RUNNING);
                tasksThrow = true;
            });
        }
    }

    private void createLoop(RunState from) {
        ctl = new Ctl(from, 2);
        stopIsOver = from == STOP;
        TaskHooks hooks = new TaskHooks() {
            @Override
            public void beforeExecute(Worker worker, Runnable task) {
                runOf(worker).during("before hook");
            }

            @Override
            public void afterExecute(Worker worker, Runnable task, Throwable failure) {
                WorkerRun run = runOf(worker);
                race.promise("afterExecute hears what its own task threw", Objects.equals(failure, run.failure));
                run.during("after hook");
            }
        };
        loop = new WorkerLoop(ctl, this::getTask, hooks, (worker, abruptly) -> {
            WorkerRun run = runOf(worker);
            run.between("exit");
            race.promise("An exit is abrupt just if a throwable ended the loop", abruptly == tasksThrow);
        });
    }

    private WorkerRun runOf(Worker worker) {
        WorkerRun run = runs.get(Thread.currentThread());
        race.promise("Each hook is told of the worker whose thread it runs on", run.worker.equals(worker));
        return run;
    }

    private Runnable getTask() {
        WorkerRun run = runs.get(Thread.currentThread());
        run.between("getTask");
        return Collections.frequency(run.events, "getTask") == 1 ? run::task : null;
    }

    private void settle() {
        WorkerRun run = new WorkerRun(true);
        loop.settleInterruptFlag();
        run.checkFlag();
    }

    private void runTask() {
        WorkerRun run = new WorkerRun(true);
        run.expect(() -> loop.runTask(run.worker, run::task), "before hook, task, after hook");
    }

    private void runWorker() {
        WorkerRun run = new WorkerRun(false);
        String task = "before hook, task, after hook, ";
        run.expect(
                () -> loop.runWorker(run.worker), task + (tasksThrow ? "" : "getTask, " + task + "getTask, ") + "exit");
    }

    private void wakeIdleWorkers() {
        for (WorkerRun run : List.copyOf(runs.values())) {
            run.othersAtTheLock++;
            run.worker.interruptIfIdle();
            run.othersAtTheLock--;
        }
    }

    private void holdLockOf(WorkerRun run, Runnable pause) {
        run.othersAtTheLock++;
        if (run.worker.tryLock()) {
            run.heldByBystander = true;
            pause.run();
            run.heldByBystander = false;
            run.worker.unlock();
        }
        run.othersAtTheLock--;
    }

    private void stop() {
        ctl.advanceTo(STOP);
        List.copyOf(runs.values()).forEach(run -> run.worker.interruptIfStarted());
        stopIsOver = true;
    }
}
