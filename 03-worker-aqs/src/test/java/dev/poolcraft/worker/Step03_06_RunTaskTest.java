package dev.poolcraft.worker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.mockito.AdditionalAnswers.answerVoid;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.Mockito.description;
import static org.mockito.Mockito.doAnswer;
import static org.mockito.Mockito.doThrow;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.never;
import static org.mockito.Mockito.verify;

import dev.poolcraft.ctl.Ctl;
import dev.poolcraft.ctl.RunState;
import dev.poolcraft.race.Race;
import dev.poolcraft.race.RaceTest;
import dev.poolcraft.testkit.Tasks;
import dev.poolcraft.testkit.scenario.GeneratedScenarios;
import dev.poolcraft.testkit.scenario.Scenarios;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

@Scenarios(layer = LoopLayer.class, step = "03.6")
class Step03_06_RunTaskTest extends GeneratedScenarios {
    private final Ctl ctl = new Ctl();

    private WorkerLoop loopWith(TaskHooks hooks) {
        return new WorkerLoop(ctl, () -> null, hooks, (worker, abruptly) -> {});
    }

    private static void assertIdleAfter(int completedTasks, Worker worker, String why) {
        assertThat(worker.completedTasks()).as(why).isEqualTo(completedTasks);
        assertThat(worker.isBusy())
                .as("the lock is freed however the task ends, or the worker looks busy for ever")
                .isFalse();
    }

    @Test
    void theTaskRunsBetweenTheHooksAndAllThreeUnderTheLock() {
        Worker worker = Workers.idle();
        List<String> events = new ArrayList<>();
        Consumer<String> note = event -> events.add(event + (worker.isBusy() ? ", locked" : ", unlocked"));
        Runnable task = () -> note.accept("task");
        TaskHooks hooks = mock(TaskHooks.class);
        doAnswer(answerVoid(ignored -> note.accept("before"))).when(hooks).beforeExecute(worker, task);
        doAnswer(answerVoid(ignored -> note.accept("after"))).when(hooks).afterExecute(worker, task, null);

        loopWith(hooks).runTask(worker, task);

        assertThat(events)
                .as("each runs once, in order and under the lock, so that an orderly shutdown disturbs none")
                .containsExactly("before, locked", "task, locked", "after, locked");
        assertIdleAfter(1, worker, "the task is counted");
    }

    @Test
    void whatATaskThrowsIsShownToTheHookAndPassedOn() {
        for (Throwable failure : List.of(new IllegalStateException(), new StackOverflowError(), new IOException())) {
            Worker worker = Workers.idle();
            TaskHooks hooks = mock(TaskHooks.class);
            Runnable task = Tasks.throwing(failure);

            assertThatThrownBy(
                            () -> loopWith(hooks).runTask(worker, task),
                            "the task's %s is passed on unchanged, or nobody would hear of it",
                            failure)
                    .isSameAs(failure);
            verify(hooks, description("afterExecute is told of the task's " + failure))
                    .afterExecute(worker, task, failure);
            assertIdleAfter(1, worker, "a task that threw has still run");
        }
    }

    @Test
    void ifBeforeExecuteThrowsTheTaskDoesNotRun() {
        Worker worker = Workers.idle();
        Runnable task = mock(Runnable.class);
        TaskHooks hooks = mock(TaskHooks.class);
        RuntimeException failure = new IllegalStateException("from beforeExecute");
        doThrow(failure).when(hooks).beforeExecute(worker, task);

        assertThatThrownBy(() -> loopWith(hooks).runTask(worker, task), "the hook's exception is passed on")
                .isSameAs(failure);
        verify(task, never().description("a task does not run if its set-up failed"))
                .run();
        verify(hooks, never().description("afterExecute must not undo a set-up that never happened"))
                .afterExecute(any(), any(), any());
        assertIdleAfter(0, worker, "a task that did not run is not counted");
    }

    @Test
    void ifAfterExecuteThrowsItIsNotCalledAgain() {
        Worker worker = Workers.idle();
        TaskHooks hooks = mock(TaskHooks.class);
        RuntimeException failure = new IllegalStateException("from afterExecute");
        doThrow(failure).when(hooks).afterExecute(any(), any(), any());

        assertThatThrownBy(() -> loopWith(hooks).runTask(worker, () -> {}), "the hook's exception is passed on")
                .isSameAs(failure);
        verify(hooks, description("afterExecute runs once a task: its own failure is not the task's"))
                .afterExecute(any(), any(), any());
        assertIdleAfter(1, worker, "the task ran, whatever the hook did");
    }

    @Test
    void ifBothTheTaskAndAfterExecuteThrowTheTaskIsStillCounted() {
        Worker worker = Workers.idle();
        TaskHooks hooks = mock(TaskHooks.class);
        doThrow(new StackOverflowError()).when(hooks).afterExecute(any(), any(), any());

        assertThatThrownBy(() -> loopWith(hooks).runTask(worker, Tasks.throwing(new IllegalStateException())));

        assertIdleAfter(1, worker, "the task ran, whatever was thrown");
    }

    @RaceTest
    void anOrderlyShutdownDisturbsNeitherHookNorTask(Race race) {
        WorkerLoop loop = loopWith(new TaskHooks() {
            @Override
            public void beforeExecute(Worker worker, Runnable task) {
                race.promise(
                        "beforeExecute starts with a clear interrupt flag",
                        !Thread.currentThread().isInterrupted());
            }
        });
        Runnable task = () -> {
            race.step("the task runs");
            race.promise("An orderly shutdown interrupts no task", !Thread.interrupted());
        };
        Worker worker = new Worker(null, self -> loop.runTask(self, task), Thread::new);
        worker.markStarted();
        race.endSetUp();
        worker.thread().start();
        race.thread("closer", () -> {
            ctl.advanceTo(RunState.SHUTDOWN);
            worker.interruptIfIdle();
        });
        race.await(worker.thread());
    }
}
