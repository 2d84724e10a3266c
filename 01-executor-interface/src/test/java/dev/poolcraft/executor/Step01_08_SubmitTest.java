package dev.poolcraft.executor;

import static java.util.concurrent.Executors.callable;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.Mockito.doThrow;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.verify;
import static org.mockito.Mockito.verifyNoInteractions;

import dev.poolcraft.race.Race;
import dev.poolcraft.race.RaceTest;
import dev.poolcraft.testkit.scenario.GeneratedScenarios;
import dev.poolcraft.testkit.scenario.Scenarios;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RunnableFuture;
import org.junit.jupiter.api.Test;
import org.mockito.ArgumentCaptor;

/** {@code submit} is {@code execute} with the task wrapped in a future. */
@Scenarios(layer = ServiceLayer.class, step = "01.8")
class Step01_08_SubmitTest extends GeneratedScenarios {
    private final Executor executor = mock(Executor.class);
    private final ExecutorService service = new ServiceOver(executor);
    private int runs;

    @RaceTest(preemptions = 0)
    void submitDoesNotWaitForTheTask(Race race) {
        ExecutorService neverRuns = new ServiceOver(task -> {});
        race.mustFinish("submit returns its future at once: it is for the caller to wait, with get");

        List<Future<?>> futures = List.of(
                neverRuns.submit(() -> "answer"),
                neverRuns.submit(this::work, "receipt"),
                neverRuns.submit(this::work));

        race.promise("A task that has not run is not done", futures.stream().noneMatch(Future::isDone));
    }

    @Test
    void aCallableYieldsItsResult() throws Exception {
        assertThat(runAsExecutorWould(service.submit(callable(this::work, "answer"))))
                .isEqualTo("answer");
    }

    @Test
    void aRunnableYieldsTheGivenResult() throws Exception {
        assertThat(runAsExecutorWould(service.submit(this::work, "receipt")))
                .as("get should return the result that was passed to submit")
                .isEqualTo("receipt");
    }

    @Test
    void aRunnableAloneYieldsNull() throws Exception {
        assertThat(runAsExecutorWould(service.submit(this::work)))
                .as("there is no result to return")
                .isNull();
    }

    @Test
    void everyFutureComesFromNewTaskFor() {
        List<Future<?>> made = new ArrayList<>();
        List<Object> wrapped = new ArrayList<>();
        ExecutorService custom = new ServiceOver(executor) {
            @Override
            protected <T> RunnableFuture<T> newTaskFor(Callable<T> callable) {
                wrapped.add(callable);
                return recorded(new FutureTask<>(callable));
            }

            @Override
            protected <T> RunnableFuture<T> newTaskFor(Runnable runnable, T value) {
                wrapped.add(runnable);
                return recorded(new FutureTask<>(runnable, value));
            }

            private <T> RunnableFuture<T> recorded(RunnableFuture<T> future) {
                made.add(future);
                return future;
            }
        };

        Callable<String> callable = () -> "answer";
        Runnable runnable = this::work;
        List<Future<?>> returned =
                List.of(custom.submit(callable), custom.submit(runnable, "receipt"), custom.submit(runnable));

        assertThat(returned)
                .as("submit should get its future from newTaskFor, where a subclass plugs in its own kind")
                .isEqualTo(made);
        assertThat(wrapped)
                .as("newTaskFor should get the very task that was submitted, since a subclass may read its priority")
                .containsExactly(callable, runnable, runnable);
    }

    @Test
    void aRejectionReachesTheSubmitter() {
        RejectedExecutionException full = new RejectedExecutionException("full");
        doThrow(full).when(executor).execute(any());

        assertThatThrownBy(
                        () -> service.submit(this::work),
                        "submit should throw what execute throws, not hand out a future that will never end")
                .isSameAs(full);
    }

    @Test
    void aNullTaskIsRefusedAtOnce() {
        assertThat(Arrays.asList(
                        catchThrowable(() -> service.submit((Callable<String>) null)),
                        catchThrowable(() -> service.submit(null, "receipt")),
                        catchThrowable(() -> service.submit((Runnable) null))))
                .as("all three should refuse null on the caller's thread, where the bug is")
                .allMatch(NullPointerException.class::isInstance);
        verifyNoInteractions(executor);
    }

    private void work() {
        runs++;
    }

    private Object runAsExecutorWould(Future<?> future) throws Exception {
        assertThat(runs)
                .as("submit should not run the task: when and where is up to execute")
                .isZero();
        ArgumentCaptor<Runnable> executed = ArgumentCaptor.forClass(Runnable.class);
        verify(executor).execute(executed.capture());
        assertThat(executed.getValue())
                .as("execute should get the very future that submit returns, so that a pool can cancel what it drops")
                .isSameAs(future);

        executed.getValue().run();

        assertThat(runs).as("running the future should run the task").isOne();
        return future.get();
    }
}
