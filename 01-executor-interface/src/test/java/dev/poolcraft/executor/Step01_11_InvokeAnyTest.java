package dev.poolcraft.executor;

import static java.util.concurrent.Executors.callable;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.poolcraft.executor.internal.Futures;
import dev.poolcraft.race.Race;
import dev.poolcraft.race.RaceTest;
import dev.poolcraft.testkit.BlockingTask;
import dev.poolcraft.testkit.HelperThread;
import dev.poolcraft.testkit.Tasks;
import dev.poolcraft.testkit.scenario.GeneratedScenarios;
import dev.poolcraft.testkit.scenario.Scenarios;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;

/** {@code invokeAny} returns the first success, and stops the rest. */
@Scenarios(layer = ServiceLayer.class, step = "01.11")
class Step01_11_InvokeAnyTest extends GeneratedScenarios {
    private int calls;

    @Test
    void theQuickestWinsAndTheLoserIsInterrupted() throws Exception {
        BlockingTask slow = blockingTask();

        // If the test is stuck here, invokeAny waits for the tasks in their order.
        String winner = ServiceOver.newThreads()
                .invokeAny(List.of(callable(slow, "slow"), callable(slow::awaitStarted, "quick")));

        assertThat(winner).isEqualTo("quick");
        slow.awaitInterrupted();
    }

    @Test
    void aFailureDoesNotWin() throws Exception {
        List<Callable<String>> tasks = List.of(Tasks.failingWith(new Exception("mirror is down")), () -> "second");

        assertThatCode(() -> ServiceOver.callingThread().invokeAny(tasks))
                .as("while another task may still succeed, a failure should be passed over")
                .doesNotThrowAnyException();
        assertThat(ServiceOver.callingThread().invokeAny(tasks)).isEqualTo("second");
    }

    @Test
    void nullIsAResultLikeAnyOther() throws Exception {
        assertThat(ServiceOver.callingThread().<String>invokeAny(List.of(() -> null, () -> "second")))
                .as("the first task returned null without throwing, so it succeeded")
                .isNull();
    }

    @Test
    void ifAllFailOneFailureIsTheCause() {
        Exception first = new Exception("first");
        Exception second = new Exception("second");

        assertThatThrownBy(
                        () -> ServiceOver.callingThread()
                                .invokeAny(List.of(Tasks.failingWith(first), Tasks.failingWith(second))),
                        "with no task left, invokeAny should throw an ExecutionException caused by one task's own failure")
                .isInstanceOf(ExecutionException.class)
                .cause()
                .isIn(first, second);
    }

    @Test
    void aDroppedTaskCountsAsAFailure() {
        ExecutorService dropsEverything = new ServiceOver(Futures::cancelIfFuture);

        assertThatThrownBy(
                        () -> dropsEverything.invokeAny(List.of(() -> "first", () -> "second")),
                        "the caller cancelled nothing, so they should hear that every task failed")
                .isInstanceOf(ExecutionException.class);
    }

    @Test
    void noTaskIsStartedOnceASuccessIsAtHand() throws Exception {
        Callable<Integer> task = () -> ++calls;

        ServiceOver.callingThread().invokeAny(List.of(task, task, task));

        assertThat(calls)
                .as("the first task succeeded inside execute, so the others would be wasted work")
                .isOne();
    }

    @Test
    void anInterruptCancelsEveryTask() throws Exception {
        BlockingTask mirror = blockingTask();
        List<Callable<String>> tasks = List.of(callable(mirror, "unused"));
        HelperThread<Throwable> caller = compute(
                "caller", () -> catchThrowable(() -> ServiceOver.newThreads().invokeAny(tasks)));
        mirror.awaitStarted();

        caller.interrupt();

        assertThat(caller.join()).as("an interrupt ends invokeAny").isInstanceOf(InterruptedException.class);
        mirror.awaitInterrupted();
    }

    @Test
    void everyKindOfFailureIsPassedOver() throws Exception {
        List<Callable<String>> tasks = new ArrayList<>();
        Tasks.everyKindOfFailure().forEach(failure -> tasks.add(Tasks.failingWith(failure)));
        tasks.add(() -> "last");

        assertThat(ServiceOver.newThreads().invokeAny(tasks))
                .as("whatever the other tasks throw, the one that succeeds should win")
                .isEqualTo("last");
    }

    @Test
    void everyTaskOfALongListGetsItsChance() throws Exception {
        List<Runnable> queued = new ArrayList<>();
        List<Callable<String>> tasks = new ArrayList<>(Collections.nCopies(2_000, () -> "never runs"));
        tasks.add(() -> "last");
        ExecutorService runsOnlyTheLast = new ServiceOver(task -> {
            if (queued.add(task) && queued.size() == tasks.size()) {
                task.run();
            }
        });

        assertThat(runsOnlyTheLast.invokeAny(tasks)).isEqualTo("last");
    }

    @RaceTest(preemptions = 0)
    void aFailureDoesNotRestartTheClock(Race race) {
        List<Callable<String>> tasks = List.of(
                Tasks.taking(8, Tasks.failingWith(new Exception("mirror is down"))),
                Tasks.taking(15, () -> "late " + ++calls));

        Throwable thrown = catchThrowable(() -> ServiceOver.newThreads().invokeAny(tasks, 10, SECONDS));

        race.promise(
                "invokeAny(10 s) times out after 10 s in all",
                thrown instanceof TimeoutException && race.elapsed().toSeconds() == 10);
        race.advance(Duration.ofSeconds(10));
        race.awaitQuiet();
        race.promise("A time-out stops the tasks that are still running", calls == 0);
    }
}
