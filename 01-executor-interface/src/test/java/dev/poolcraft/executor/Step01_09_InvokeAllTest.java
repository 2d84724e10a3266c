package dev.poolcraft.executor;

import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.mockito.Mockito.inOrder;
import static org.mockito.Mockito.mock;

import dev.poolcraft.executor.internal.Futures;
import dev.poolcraft.race.Race;
import dev.poolcraft.race.RaceTest;
import dev.poolcraft.testkit.BlockingTask;
import dev.poolcraft.testkit.HelperThread;
import dev.poolcraft.testkit.scenario.GeneratedScenarios;
import dev.poolcraft.testkit.scenario.Layer;
import java.time.Duration;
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
class Step01_09_InvokeAllTest extends GeneratedScenarios {
    private final List<Runnable> executed = new ArrayList<>();

    @Test
    void tasksRunSideBySideAndFuturesKeepTheirOrder() throws Exception {
        BlockingTask first = blockingTask();
        BlockingTask second = blockingTask();
        HelperThread<List<Future<String>>> caller = compute(
                "caller",
                () -> ServiceOver.newThreads()
                        .invokeAll(
                                List.of(Tasks.thenReturning(first, "first"), Tasks.thenReturning(second, "second"))));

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
        HelperThread<Void> caller = start(
                "caller",
                () -> assertThatThrownBy(
                                () -> ServiceOver.newThreads().invokeAll(List.of(Tasks.thenReturning(task, "unused"))),
                                "an interrupt ends invokeAll")
                        .isInstanceOf(InterruptedException.class));
        task.awaitStarted();

        caller.interrupt();

        caller.join();
        // The caller never got the futures, so only invokeAll can stop the task.
        task.awaitInterrupted();
    }

    @Test
    void aRejectionCancelsTheTasksThatWereAccepted() {
        ExecutorService roomForOne = new ServiceOver(task -> {
            if (!executed.isEmpty()) {
                throw new RejectedExecutionException("full");
            }
            executed.add(task);
        });

        assertThatThrownBy(
                        () -> roomForOne.invokeAll(List.of(() -> "accepted", () -> "refused")), "what invokeAll throws")
                .isInstanceOf(RejectedExecutionException.class);
        assertThat(((Future<?>) executed.get(0)).isCancelled())
                .as("the accepted task should be cancelled: the caller never got its future, and cannot do it")
                .isTrue();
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
    void anErrorFromExecuteCancelsTheTasksThatWereAccepted() {
        Error failure = new Error("unable to create a native thread");
        ExecutorService breaksAtTheSecond = new ServiceOver(task -> {
            if (!executed.isEmpty()) {
                throw failure;
            }
            executed.add(task);
        });

        assertThatThrownBy(() -> breaksAtTheSecond.invokeAll(List.of(() -> "accepted", () -> "refused")))
                .isSameAs(failure);
        assertThat(((Future<?>) executed.get(0)).isCancelled())
                .as("however invokeAll ends, it should leave no task pending: cancel in a finally")
                .isTrue();
    }

    @Test
    void everyKindOfFailureStaysInItsFuture() throws Exception {
        List<Callable<String>> tasks =
                Tasks.everyKindOfFailure().stream().map(Tasks::failingWith).toList();

        assertThat(ServiceOver.newThreads().invokeAll(tasks))
                .as("whatever a task throws, it has ended like any other, and the rest carry on")
                .hasSameSizeAs(tasks)
                .allMatch(future -> Futures.failureOf(future) != null, "has failed");
    }

    @RaceTest(preemptions = 0)
    void aTaskThatFailsOrIsDroppedDoesNotStopTheOthers(Race race) throws Exception {
        ExecutorService dropsTheThird = new ServiceOver(task -> {
            executed.add(task);
            Thread thread = new Thread(
                    executed.size() != 3
                            ? task
                            : () -> {
                                race.advance(Duration.ofSeconds(2));
                                Futures.cancelIfFuture(task);
                            });
            thread.start();
        });
        Callable<String> slow = Tasks.taking(5, () -> "slow");

        List<Future<String>> futures = dropsTheThird.invokeAll(
                List.of(Tasks.taking(3, Tasks.failingWith(new Exception("broken"))), slow, () -> "dropped"));

        race.promise(
                "Every future is done when invokeAll returns", futures.stream().allMatch(Future::isDone));
        race.promise(
                "A task that fails or is dropped does not cancel another",
                !futures.get(1).isCancelled());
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

    @RaceTest(preemptions = 0)
    void nothingIsExecutedAfterTheDeadline(Race race) throws Exception {
        List<Future<String>> futures = ServiceOver.callingThread()
                .invokeAll(List.of(Tasks.taking(15, () -> "slow"), () -> "too late"), 10, SECONDS);

        race.promise("There is a future for each task, executed or not", futures.size() == 2);
        race.promise(
                "A task whose turn comes after the deadline is cancelled, not run",
                futures.get(1).isCancelled());
    }

    @Override
    protected Layer layer(Race race) {
        return new ServiceLayer(race, "01.9");
    }
}
