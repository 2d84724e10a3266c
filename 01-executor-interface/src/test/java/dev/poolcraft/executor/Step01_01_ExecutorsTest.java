package dev.poolcraft.executor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.poolcraft.testkit.BlockingTask;
import dev.poolcraft.testkit.RecordingThreadFactory;
import dev.poolcraft.testkit.Tasks;
import dev.poolcraft.testkit.scenario.GeneratedScenarios;
import dev.poolcraft.testkit.scenario.Scenarios;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import org.junit.jupiter.api.Test;

/** An executor takes a task and decides which thread runs it. */
@Scenarios(layer = ExecutorLayer.class, step = "01.1")
class Step01_01_ExecutorsTest extends GeneratedScenarios {
    private final RecordingThreadFactory threads = new RecordingThreadFactory();

    @Test
    void theDirectExecutorRunsTheTaskOnTheCallersThread() {
        List<Thread> ranOn = new CopyOnWriteArrayList<>();

        new DirectExecutor().execute(() -> ranOn.add(Thread.currentThread()));

        assertThat(ranOn)
                .as("a direct executor has no threads: the caller runs the task, once, before execute returns")
                .containsExactly(Thread.currentThread());
    }

    @Test
    void theDirectExecutorLetsAFailureReachTheCaller() {
        RuntimeException failure = new IllegalStateException("the task failed");

        assertThatThrownBy(
                        () -> new DirectExecutor().execute(Tasks.throwing(failure)),
                        "execute should let the task's exception through, since nobody else will ever see it")
                .isSameAs(failure);
    }

    @Test
    void aThreadPerTaskRunsTasksSideBySide() {
        Executor executor = new ThreadPerTaskExecutor(threads);
        BlockingTask first = blockingTask();
        BlockingTask second = blockingTask();

        // Neither task ends. If execute runs the task itself, or waits for it, the test is stuck here.
        executor.execute(first);
        executor.execute(second);

        assertThat(List.of(first.awaitStarted(), second.awaitStarted()))
                .as("each task should run on a new thread from the factory, which is how users control their threads")
                .isEqualTo(threads.threads());
    }

    @Test
    void aFactoryThatDeclinesMeansRejection() {
        ThreadFactory declining = task -> null;

        assertThatThrownBy(
                        () -> new ThreadPerTaskExecutor(declining).execute(() -> {}),
                        "a factory may return null; the caller must then learn that the task will not run")
                .isInstanceOf(RejectedExecutionException.class);
    }

    @Test
    void aNullTaskIsRefusedAtOnce() {
        for (Executor executor : List.of(new DirectExecutor(), new ThreadPerTaskExecutor(threads))) {
            assertThatThrownBy(
                            () -> executor.execute(null),
                            "%s should refuse null on the caller's thread, where the bug is",
                            executor.getClass().getSimpleName())
                    .isInstanceOf(NullPointerException.class);
        }
    }
}
