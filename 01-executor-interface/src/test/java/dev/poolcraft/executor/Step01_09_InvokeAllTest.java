package dev.poolcraft.executor;

import static java.util.concurrent.Executors.callable;
import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.mockito.Mockito.inOrder;
import static org.mockito.Mockito.mock;

import dev.poolcraft.executor.internal.Futures;
import dev.poolcraft.race.Race;
import dev.poolcraft.race.RaceTest;
import dev.poolcraft.testkit.BlockingTask;
import dev.poolcraft.testkit.HelperThread;
import dev.poolcraft.testkit.Tasks;
import dev.poolcraft.testkit.scenario.GeneratedScenarios;
import dev.poolcraft.testkit.scenario.Scenarios;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RunnableFuture;
import org.junit.jupiter.api.Test;
import org.mockito.InOrder;

/** {@code invokeAll} returns when every future is done, and leaves nothing running however it ends. */
@Scenarios(layer = ServiceLayer.class, step = "01.9")
class Step01_09_InvokeAllTest extends GeneratedScenarios {
    private final List<Runnable> executed = new ArrayList<>();

    @Test
    void tasksRunSideBySideAndFuturesKeepTheirOrder() throws Exception {
        BlockingTask first = blockingTask();
        BlockingTask second = blockingTask();
        List<Callable<String>> tasks = List.of(callable(first, "first"), callable(second, "second"));
        HelperThread<List<Future<String>>> caller =
                compute("caller", () -> ServiceOver.newThreads().invokeAll(tasks));

        // If the test is stuck here, invokeAll waits for one task before it executes the next.
        second.awaitStarted();
        second.release();
        second.awaitFinished();
        caller.awaitBlocked();
        first.release();

        assertThat(caller.join())
                .as("the futures should be in the order of the tasks, so that the caller can match them up")
                .extracting(Future::get)
                .containsExactly("first", "second");
    }

    @Test
    void noTasksMeansNoFutures() throws Exception {
        assertThat(ServiceOver.callingThread().invokeAll(List.of()))
                .as("an empty batch is done at once")
                .isEmpty();
    }

    @Test
    void theFuturesComeFromNewTaskFor() throws Exception {
        Callable<String> task = () -> "answer";
        ExecutorService custom = new ServiceOver(Runnable::run) {
            @Override
            protected <T> RunnableFuture<T> newTaskFor(Callable<T> callable) {
                assertThat(callable)
                        .as("newTaskFor should get the very task, since a subclass may read its priority")
                        .isSameAs(task);
                return new FutureTask<>(callable);
            }
        };

        assertThat(custom.invokeAll(List.of(task)))
                .as("runAll should get its futures from newTaskFor, where a subclass plugs in its own kind")
                .hasExactlyElementsOfTypes(FutureTask.class);
    }

    @Test
    void aTimeoutOfZeroExecutesNothing() throws Exception {
        new ServiceOver(executed::add).invokeAll(List.of(() -> "too late"), 0, SECONDS);

        assertThat(executed)
                .as("look at the deadline before each execute, the first included: it may have passed already")
                .isEmpty();
    }

    @Test
    void anInterruptCancelsEveryTask() throws Exception {
        BlockingTask task = blockingTask();
        List<Callable<Object>> tasks = List.of(callable(task));
        HelperThread<Throwable> caller = compute(
                "caller", () -> catchThrowable(() -> ServiceOver.newThreads().invokeAll(tasks)));
        task.awaitStarted();

        caller.interrupt();

        assertThat(caller.join()).as("an interrupt ends invokeAll").isInstanceOf(InterruptedException.class);
        // The caller never got the futures, so only invokeAll can stop the task.
        task.awaitInterrupted();
    }

    @Test
    void whenExecuteThrowsTheTasksThatWereAcceptedAreCancelled() {
        for (Throwable failure : List.of(new RejectedExecutionException("full"), new Error("no thread"))) {
            executed.clear();
            ExecutorService failsAtTheSecond = new ServiceOver(task -> {
                if (!executed.isEmpty()) {
                    Tasks.throwing(failure).run();
                }
                executed.add(task);
            });

            assertThatThrownBy(
                            () -> failsAtTheSecond.invokeAll(List.of(() -> "accepted", () -> "refused")),
                            "invokeAll should throw what execute throws")
                    .isSameAs(failure);
            assertThat(((Future<?>) executed.get(0)).isCancelled())
                    .as("cancel in a finally: after %s, the caller has no futures to cancel", failure)
                    .isTrue();
        }
    }

    @Test
    void theGivenCancelAllStartsWithTheNewest() {
        Future<?> running = mock(Future.class);
        Future<?> queued = mock(Future.class);

        Futures.cancelAll(List.of(running, queued));

        // The other way round, the freed worker would start the queued task.
        InOrder order = inOrder(running, queued);
        order.verify(queued).cancel(true);
        order.verify(running).cancel(true);
    }

    @Test
    void everyKindOfFailureStaysInItsFuture() throws Exception {
        List<Callable<String>> tasks = Tasks.everyKindOfFailure().stream()
                .map(Tasks::<String>failingWith)
                .toList();

        assertThat(ServiceOver.newThreads().invokeAll(tasks))
                .as("whatever a task throws, it has ended like any other, and the rest carry on")
                .hasSameSizeAs(tasks)
                .allMatch(future -> Futures.failureOf(future) != null, "has failed");
    }

    @RaceTest(preemptions = 0)
    void aTaskThatIsDoneAlreadyDoesNotEndTheWait(Race race) throws Exception {
        ExecutorService onlyTheSecondOnANewThread = new ServiceOver(task -> {
            executed.add(task);
            if (executed.size() == 2) {
                new Thread(task).start();
            } else {
                task.run();
            }
        });

        List<Future<String>> futures = onlyTheSecondOnANewThread.invokeAll(
                List.of(() -> "quick", Tasks.taking(5, () -> "slow"), () -> "quick"));

        race.promise(
                "invokeAll waits for a slow task between two that are done",
                futures.get(1).isDone() && !futures.get(1).isCancelled());
    }

    @RaceTest(preemptions = 0)
    void oneDeadlineCoversAllTasks(Race race) throws Exception {
        Callable<String> quick = Tasks.taking(8, () -> "in time");

        List<Future<String>> futures =
                ServiceOver.newThreads().invokeAll(List.of(quick, Tasks.taking(15, () -> "late"), quick), 10, SECONDS);

        race.promise(
                "invokeAll(10 s) returns after 10 s in all, not 10 s a task",
                race.elapsed().toSeconds() == 10);
        race.promise(
                "A task that is late is cancelled, not left running",
                futures.get(1).isCancelled());
        race.promise(
                "A task that was in time keeps its result",
                "in time".equals(futures.get(0).get()));
    }

    @RaceTest(preemptions = 0)
    void theTimeLeftIsNotRoundedDown(Race race) throws Exception {
        ServiceOver.newThreads().invokeAll(List.of(Tasks.taking(1, () -> "late")), 900, MICROSECONDS);

        race.promise(
                "invokeAll(900 microseconds) waits that long: in whole milliseconds, it would not wait at all",
                race.elapsed().toNanos() >= MICROSECONDS.toNanos(900));
    }
}
