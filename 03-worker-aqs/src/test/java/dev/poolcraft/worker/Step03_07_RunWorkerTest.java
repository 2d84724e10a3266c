package dev.poolcraft.worker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.ArgumentMatchers.anyBoolean;
import static org.mockito.Mockito.description;
import static org.mockito.Mockito.doThrow;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.never;
import static org.mockito.Mockito.times;
import static org.mockito.Mockito.verify;
import static org.mockito.Mockito.when;

import dev.poolcraft.ctl.Ctl;
import dev.poolcraft.ctl.RunState;
import dev.poolcraft.race.Race;
import dev.poolcraft.race.RaceTest;
import dev.poolcraft.testkit.Tasks;
import dev.poolcraft.testkit.scenario.GeneratedScenarios;
import dev.poolcraft.testkit.scenario.Scenarios;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

@Scenarios(layer = LoopLayer.class, step = "03.7")
class Step03_07_RunWorkerTest extends GeneratedScenarios {
    private final Ctl ctl = new Ctl();
    private final List<String> events = new ArrayList<>();

    private WorkerLoop loop(TaskSource source, ExitHandler exits) {
        return new WorkerLoop(ctl, source, new TaskHooks() {}, exits);
    }

    private Runnable task(String name) {
        return () -> events.add(name);
    }

    private static void verifyExit(ExitHandler exits, Worker worker, boolean abruptly) {
        verify(exits, description("the exit is reported exactly once, or the pool's count goes wrong"))
                .processWorkerExit(any(), anyBoolean());
        String why = "abruptly must be " + abruptly + ": it says whether the slot is still to be given back";
        verify(exits, description(why)).processWorkerExit(worker, abruptly);
    }

    @Test
    void theFirstTaskRunsAndThenEachFromTheSourceUntilNull() {
        TaskSource source = mock(TaskSource.class);
        when(source.getTask()).thenReturn(task("second"), task("third"), null);
        ExitHandler exits = mock(ExitHandler.class);
        Worker worker = Workers.withFirstTask(task("first"));

        loop(source, exits).runWorker(worker);

        assertThat(events).as("one worker runs task after task").containsExactly("first", "second", "third");
        assertThat(worker.completedTasks())
                .as("every task, the first too, goes through runTask")
                .isEqualTo(3);
        verify(source, times(3).description("after a null the worker has no slot, and must not ask again"))
                .getTask();
        verifyExit(exits, worker, false);
    }

    @Test
    void aWorkerWithNoFirstTaskRunsAllThatTheSourceGivesIt() {
        TaskSource source = () -> events.size() < 2_000 ? task("queued") : null;

        loop(source, mock(ExitHandler.class)).runWorker(Workers.unstarted());

        assertThat(events.size())
                .as("no first task is no reason to leave, and nor is any number of finished ones")
                .isEqualTo(2_000);
    }

    @Test
    void aTaskThatThrowsEndsTheWorkerAbruptly() {
        for (Throwable failure : List.of(new IllegalStateException(), new StackOverflowError())) {
            TaskSource source = mock(TaskSource.class);
            ExitHandler exits = mock(ExitHandler.class);
            Worker worker = Workers.withFirstTask(Tasks.throwing(failure));

            assertThatThrownBy(
                            () -> loop(source, exits).runWorker(worker),
                            "the %s goes on, to the thread's uncaught-exception handler",
                            failure)
                    .isSameAs(failure);
            verify(source, never().description("a worker whose task threw takes no other"))
                    .getTask();
            verifyExit(exits, worker, true);
        }
    }

    @Test
    void aSourceThatThrowsEndsTheWorkerAbruptly() {
        RuntimeException failure = new IllegalStateException("from a user's queue");
        TaskSource source = mock(TaskSource.class);
        when(source.getTask()).thenThrow(failure);
        ExitHandler exits = mock(ExitHandler.class);
        Worker worker = Workers.unstarted();

        assertThatThrownBy(() -> loop(source, exits).runWorker(worker), "the source's exception is passed on")
                .isSameAs(failure);
        verifyExit(exits, worker, true);
    }

    @Test
    void anExitHandlerThatThrowsIsNotCalledAgain() {
        ExitHandler exits = mock(ExitHandler.class);
        Worker worker = Workers.unstarted();
        RuntimeException failure = new IllegalStateException("from the terminated hook");
        doThrow(failure).when(exits).processWorkerExit(worker, false);

        assertThatThrownBy(() -> loop(() -> null, exits).runWorker(worker), "the handler's exception is passed on")
                .isSameAs(failure);
        verifyExit(exits, worker, false);
    }

    @Test
    void anInterruptLeftByOneTaskNeitherEndsTheWorkerNorReachesTheNext() {
        TaskSource source = mock(TaskSource.class);
        when(source.getTask())
                .thenReturn(() -> events.add("interrupted: " + Thread.interrupted()))
                .thenReturn(null);
        loop(source, mock(ExitHandler.class))
                .runWorker(Workers.withFirstTask(() -> Thread.currentThread().interrupt()));
        assertThat(events)
                .as("only the source says when to leave, and each task starts clean")
                .containsExactly("interrupted: false");
    }

    @RaceTest
    void aShutdownReachesAWorkerThatIsJustStarting(Race race) {
        TaskSource emptyQueue = () -> {
            while (ctl.state() == RunState.RUNNING) {
                Tasks.sleepUntilInterrupted();
            }
            return null;
        };
        Worker worker = new Worker(null, loop(emptyQueue, (leaving, abruptly) -> {})::runWorker, Thread::new);
        race.endSetUp();
        race.mustFinish("A worker that waits for a task counts as idle, so a shutdown wakes it");
        worker.thread().start();
        race.thread("closer", () -> {
            ctl.advanceTo(RunState.SHUTDOWN);
            worker.interruptIfIdle();
        });
        race.await(worker.thread());
    }

    @Test
    void anIdleWorkerKeepsNoFinishedTask() {
        List<WeakReference<Runnable>> handedOut = new ArrayList<>();
        TaskSource source = () -> {
            System.gc();
            assertThat(handedOut)
                    .as("while the worker waits, no variable may still hold a finished task and all that it refers to")
                    .allMatch(task -> task.refersTo(null), "has been collected");
            return handedOut.size() < 2 ? watchedTask(handedOut) : null;
        };
        loop(source, (leaving, abruptly) -> {}).runWorker(Workers.withFirstTask(watchedTask(handedOut)));
        assertThat(events).as("both tasks ran, so both were looked for").hasSize(2);
    }

    private Runnable watchedTask(List<WeakReference<Runnable>> watched) {
        Runnable task = task("watched");
        watched.add(new WeakReference<>(task));
        return task;
    }
}
