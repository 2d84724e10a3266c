package dev.poolcraft.executor;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import dev.poolcraft.executor.TaskFuture.Phase;
import dev.poolcraft.race.Race;
import dev.poolcraft.race.ScenarioCode;
import dev.poolcraft.testkit.scenario.Layer;
import dev.poolcraft.testkit.scenario.Operation;
import dev.poolcraft.testkit.scenario.SequentialModel;
import dev.poolcraft.testkit.scenario.Timeline;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;

/** One {@link TaskFuture}, and all who end it, run it, wait for it or cancel it. */
@ScenarioCode
final class FutureLayer extends Layer {
    // The model's state is how the future has ended: one of these, or else its value.
    private static final String PENDING = "pending";
    private static final String CANCELLED = "cancelled";
    private static final String FAILED = "failed";

    private final WatchedFuture future = new WatchedFuture();
    private final SequentialModel<String> model = new SequentialModel<>(race, PENDING);
    private final Timeline<Boolean> done = new Timeline<>(race, future::isDone);
    private final Semaphore taskMayEnd = new Semaphore(0);
    private final List<Run> runs = new ArrayList<>();

    private boolean taskThrows;
    private boolean taskBlocks;
    private boolean runnersAreInterrupted;

    private Thread insideTask;
    private boolean taskUsedUp;
    private boolean cancelledWithInterrupt;
    private final List<String> seenByDone = new ArrayList<>();

    /** One call of run or runAndReset. */
    private static final class Run {
        final Thread thread = Thread.currentThread();
        boolean resets;
        boolean over;
        boolean hadCompany;
        boolean calledTask;
        boolean endedDuringTask;
        boolean leftInterrupted;
    }

    FutureLayer(Race race, String step) {
        super(race, step);
        Operation set = gap("01.3", "set", () -> end("set", "a value", () -> future.set("a value")))
                .testedIf(isStep("01.5"));
        gap("01.3", "set(null)", () -> end("set(null)", "null", () -> future.set(null)))
                .when(() -> isStep("01.3"));
        Operation fail = gap("01.3", "setException", () -> end("setException", FAILED, future::fail));
        Operation reader = gap("01.3", "reader", this::read).alsoWithFlagSet();
        Operation run = running(gap("01.4", "run", () -> run(false))).testedIf(isStep("01.6"));
        Operation get = waiting(gap("01.5", "get", () -> model.call("get", future::outcome, this::reads)));
        Operation timedGet = waiting(gap("01.5", "timed get", this::timedGet)).timed();
        Operation cancel = cancelling("cancel", false);
        cancelling("cancel(true)", true);
        Operation runAndReset = running(gap("01.7", "runAndReset", () -> run(true)));
        rival("task ends", taskMayEnd::release).when(() -> taskBlocks).once();

        rival("slow cancel", this::cancelSlowly)
                .when(() -> isStep("01.4", "01.6", "01.7") && !taskBlocks)
                .once();
        rival("slow set", this::setSlowly).when(() -> isStep("01.3")).once();

        start("The future is pending", () -> {});
        if (isStep("01.5", "01.6")) {
            bystander(() -> future.openRoom().lock);
            startWithoutRivals("Three threads wait for the future", () -> begin(get, timedGet, get));
        }
        if (isStep("01.5")) {
            timePasses();
            startWithoutRivals("A waiter has been woken for nothing many times", () -> {
                begin(get);
                TaskFuture.WaitingRoom room = future.openRoom();
                wakeManyTimes(() -> holding(room.lock, room.ended::signalAll));
            });
            startWithoutRivals("The future ends just before the first of two waiters would time out", () -> {
                begin(timedGet, get);
                end("set", "a value", () -> future.set("a value"));
                race.advance(LIMIT);
            });
            start("A timed get has used up half of its time", () -> {
                begin(timedGet);
                race.advance(LIMIT.dividedBy(2));
            });
        }
        if (isStep("01.4", "01.6", "01.7")) {
            start("The task will throw", () -> taskThrows = true);
            start("Whoever runs the task has its interrupt flag set", () -> runnersAreInterrupted = true);
            start("A thread is in the middle of the task", () -> {
                taskBlocks = true;
                begin(isStep("01.7") ? runAndReset : run);
            });
        }
        if (isStep("01.6")) {
            Stream.of(get, timedGet, fail, reader)
                    .forEach(other -> other.rivalOnlyWhen(() -> !taskThrows && !taskBlocks && !runnersAreInterrupted));
            timedGet.when(() -> false);
            start("The task will run until it is interrupted", () -> taskBlocks = true);
        } else {
            start("The future has a value", () -> begin(set));
            start("The future was cancelled", () -> begin(cancel));
        }
        if (isStep("01.3", "01.6")) {
            startWithoutRivals("The future has failed", () -> begin(fail));
        }
    }

    private Operation waiting(Operation get) {
        return get.interruptible()
                .waitsWhile(
                        "Every waiter wakes as soon as the future ends",
                        () -> !future.isDone(),
                        () -> end("set", "the last value", () -> future.set("the last value")));
    }

    private Operation running(Operation run) {
        return run.withoutStrayInterrupts()
                .waitsWhile(
                        "A runner waits only inside the task, and cancel(true) interrupts it there",
                        () -> insideTask != null && !(cancelledWithInterrupt && reached("01.6")),
                        taskMayEnd::release);
    }

    private Operation cancelling(String name, boolean interrupt) {
        Race.Action body = () -> {
            boolean won = model.call(
                    name,
                    () -> future.cancel(interrupt),
                    (state, result) -> result != state.equals(PENDING) ? null : endAs(CANCELLED, state));
            cancelledWithInterrupt |= won && interrupt;
        };
        return reached("01.6") ? gap("01.6", name, body) : rival(name, body).preemptible();
    }

    /** A cancel(true) that is held up for hours between finding the runner and interrupting it. */
    private void cancelSlowly() {
        model.run(
                "cancel(true)",
                () -> {
                    if (future.movePhase(Phase.PENDING, Phase.INTERRUPTING)) {
                        Optional<Thread> found = Optional.ofNullable((Thread)
                                assertDoesNotThrow(() -> privateField("runner").get(future)));
                        stallForHours();
                        found.ifPresent(Thread::interrupt);
                        cancelledWithInterrupt = true;
                        race.promise(
                                "Only the cancel that won ends INTERRUPTING, since the runner waits for its interrupt",
                                future.movePhase(Phase.INTERRUPTING, Phase.CANCELLED));
                        future.finish();
                    }
                },
                state -> endAs(CANCELLED, state));
    }

    /** A set that is held up for hours before it stores its value. */
    private void setSlowly() {
        end("set", "a late value", () -> {
            if (future.movePhase(Phase.PENDING, Phase.COMPLETING)) {
                stallForHours();
                assertDoesNotThrow(() -> privateField("outcome").set(future, "a late value"));
                race.promise(
                        "Only the thread that won ends COMPLETING, since it has yet to store its outcome",
                        future.movePhase(Phase.COMPLETING, Phase.SUCCEEDED));
                future.finish();
            }
        });
    }

    private static Field privateField(String name) throws NoSuchFieldException {
        Field field = TaskFuture.class.getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }

    private static String endAs(String outcome, String state) {
        return state.equals(PENDING) ? outcome : state;
    }

    private String reads(String state, String seen) {
        return state.equals(seen == null ? PENDING : seen) ? state : null;
    }

    private void end(String name, String outcome, Runnable call) {
        model.run(name, call, state -> endAs(outcome, state));
    }

    private void read() throws Exception {
        model.call("get", () -> future.isDone() ? future.outcome() : PENDING, this::reads);
    }

    private void timedGet() throws Exception {
        model.timedCall("timed get", () -> outcomeOf(() -> future.get(LIMIT.toNanos(), NANOSECONDS)), this::reads);
    }

    /** Returns null for a time-out. */
    private static String outcomeOf(Callable<String> get) throws Exception {
        try {
            return String.valueOf(get.call());
        } catch (ExecutionException failed) {
            return failed.getCause() == null ? "failed, with no cause" : FAILED;
        } catch (CancellationException cancelled) {
            return CANCELLED;
        } catch (TimeoutException gaveUp) {
            return null;
        }
    }

    private void run(boolean resets) throws Exception {
        Run run = new Run();
        run.resets = resets;
        runs.stream().filter(other -> !other.over).forEach(other -> other.hadCompany = run.hadCompany = true);
        runs.add(run);
        if (runnersAreInterrupted) {
            run.thread.interrupt();
        }
        boolean endedBefore = done.latest();
        String outcome = taskThrows ? FAILED : resets ? PENDING : "the task's value";
        boolean again = model.call(
                resets ? "runAndReset" : "run",
                () -> resets
                        ? future.runAndReset()
                        : Executors.callable(future, false).call(),
                (state, unused) -> run.calledTask ? endAs(outcome, state) : state);
        run.over = true;
        run.leftInterrupted = Thread.interrupted();

        race.promise("The task does not start once the future has ended", !(endedBefore && run.calledTask));
        race.promise(
                "A pending task that nobody else is running gets called",
                run.calledTask || run.hadCompany || future.isDone());
        race.promise(
                "A runner keeps its interrupt flag, which a stopping pool may have set",
                run.leftInterrupted || !runnersAreInterrupted);
        race.promise(
                "runAndReset returns true just if it ran the task and the future is still pending",
                again
                        ? run.calledTask && !taskThrows && !run.endedDuringTask
                        : !resets || !run.calledTask || future.isDone());
    }

    private String task() throws Exception {
        Run run = runs.stream()
                .filter(each -> !each.over && each.thread.equals(Thread.currentThread()))
                .findFirst()
                .orElseThrow(() -> new AssertionError("The task runs on the thread that called run"));
        race.promise("Two runs of one task never overlap", insideTask == null);
        race.promise("The task is not called again after run has called it, or after it threw", !taskUsedUp);
        race.promise("One run calls the task once", !run.calledTask);
        promiseNoLock("The task runs with no lock held, or it holds up whoever cancels or reads the future");
        run.calledTask = true;
        taskUsedUp = !run.resets || taskThrows;
        insideTask = run.thread;
        try {
            race.step("is inside the task");
            if (taskBlocks) {
                taskMayEnd.acquire();
            }
        } catch (InterruptedException stopped) {
            run.thread.interrupt();
        }
        insideTask = null;
        run.endedDuringTask = done.latest();
        if (taskThrows) {
            throw new Exception("thrown by the task");
        }
        return "the task's value";
    }

    @Override
    protected void checkAtEnd() throws Exception {
        read();
        model.check("The first to end the future decides how, and everyone sees that same end");
        race.promise(
                "done() is called once, when the outcome can be read",
                seenByDone.equals(future.isDone() ? List.of(future.outcome()) : List.of()));
        race.promise("Every runner gives up its claim", future.claimRunner());
        for (Run run : runs) {
            race.promise("A cancel's interrupt never hits the thread's next task", !run.thread.isInterrupted());
            race.promise(
                    "Only a cancel(true) that succeeds interrupts the runner",
                    !run.leftInterrupted || cancelledWithInterrupt || runnersAreInterrupted);
        }
    }

    /** Before step 01.6, stands in for its two gaps. */
    private final class WatchedFuture extends TaskFuture<String> {
        WatchedFuture() {
            super(FutureLayer.this::task);
        }

        void fail() {
            super.setException(new Exception("set from outside"));
        }

        @Override
        protected void setException(Throwable failure) {
            race.promise(
                    "setException is given only what the task threw",
                    taskThrows && failure.getClass() == Exception.class);
            super.setException(failure);
        }

        String outcome() throws Exception {
            return outcomeOf(this::get);
        }

        @Override
        protected void done() {
            promiseNoLock("done() is called with no lock held: it is the user's code, and may be slow");
            race.promise("The future is done by the time of done()", isDone());
            seenByDone.add(assertDoesNotThrow(this::outcome));
        }

        @Override
        public boolean cancel(boolean interrupt) {
            if (reached("01.6")) {
                return super.cancel(interrupt);
            }
            if (!movePhase(Phase.PENDING, interrupt ? Phase.INTERRUPTING : Phase.CANCELLED)) {
                return false;
            }
            Thread runner = insideTask;
            if (interrupt && runner != null) {
                runner.interrupt();
            }
            movePhase(Phase.INTERRUPTING, Phase.CANCELLED);
            finish();
            return true;
        }

        /** A true answer would send releaseRunner into the gap awaitCancelInterrupt, so this waits in its place. */
        @Override
        public boolean isCancelled() {
            boolean cancelled = super.isCancelled();
            if (!cancelled || reached("01.6") || runs.isEmpty()) {
                return cancelled;
            }
            String caller = StackWalker.getInstance()
                    .walk(frames -> frames.skip(1).findFirst().orElseThrow().getMethodName());
            if (!caller.equals("releaseRunner")) {
                return true;
            }
            while (movePhase(Phase.INTERRUPTING, Phase.INTERRUPTING)) {
                Thread.onSpinWait();
            }
            return false;
        }
    }
}
