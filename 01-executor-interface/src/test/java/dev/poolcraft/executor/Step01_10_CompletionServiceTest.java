package dev.poolcraft.executor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.poolcraft.executor.internal.Futures;
import dev.poolcraft.race.Race;
import dev.poolcraft.race.RaceTest;
import dev.poolcraft.testkit.Tasks;
import dev.poolcraft.testkit.scenario.GeneratedScenarios;
import dev.poolcraft.testkit.scenario.Scenarios;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import org.junit.jupiter.api.Test;

/** A completion service hands back each future once, as soon as it has ended. */
@Scenarios(layer = CompletionLayer.class, step = "01.10")
class Step01_10_CompletionServiceTest extends GeneratedScenarios {
    private final List<Runnable> queued = new ArrayList<>();
    private final CompletionService<String> service = new TaskCompletionService<>(queued::add);

    @Test
    void aFutureComesBackOnceItsTaskHasRun() {
        service.submit(() -> "answer");
        queued.forEach(Runnable::run);

        assertThat(service.poll())
                .withFailMessage("The task has run, but poll() finds no future. start should execute a new Envelope"
                        + " around the future: the envelope calls announce, which puts the future in the queue.")
                .isNotNull();
    }

    @Test
    void futuresComeBackInTheOrderInWhichTheyEnd() throws Exception {
        Future<String> slow = service.submit(() -> "slow");
        Future<String> quick = service.submit(() -> {}, "quick");
        assertThat(queued)
                .as("each submit should hand one task to the executor")
                .hasSize(2);
        assertThat(service.poll())
                .as("nothing has run, so poll should find no future")
                .isNull();

        queued.get(1).run();
        queued.get(0).run();

        assertThat(Arrays.asList(service.poll(), service.poll(), service.poll()))
                .as("the futures that submit returned should come back once each, the first to end first")
                .containsExactly(quick, slow, null);
        assertThat(quick.get()).isEqualTo("quick");
    }

    @Test
    void aFailedTaskComesBackToo() {
        Future<String> failed = service.submit(Tasks.failingWith(new Exception("broken")));

        queued.get(0).run();

        assertThat(service.poll())
                .as("a caller who takes once per task must not wait for ever")
                .isSameAs(failed);
        assertThatThrownBy(failed::get).isInstanceOf(ExecutionException.class);
    }

    @Test
    void aTaskThatTheExecutorDropsComesBack() {
        Future<String> dropped = service.submit(() -> "never runs");

        Futures.cancelIfFuture(queued.get(0));

        assertThat(service.poll())
                .as("a caller who takes once per task must not wait for ever")
                .isSameAs(dropped);
        assertThat(dropped.isCancelled())
                .as("the dropped task should be cancelled, or get() would hang")
                .isTrue();
    }

    @Test
    void aTaskThatLeavesItsThreadInterruptedComesBack() throws Exception {
        Future<String> future = service.submit(() -> Thread.currentThread().interrupt(), "done");

        start("worker", queued.get(0)::run).join();

        assertThat(service.poll())
                .as("announce must work on an interrupted thread, where put throws; the queue always has room")
                .isSameAs(future);
    }

    @Test
    void aRejectionReachesTheSubmitterAndNothingComesBack() {
        RejectedExecutionException full = new RejectedExecutionException("full");
        CompletionService<String> refusing = new TaskCompletionService<>(task -> {
            throw full;
        });

        assertThatThrownBy(() -> refusing.submit(() -> "refused"), "submit should throw what execute throws")
                .isSameAs(full);
        assertThat(refusing.poll())
                .as("the submitter got no future, so poll should find none")
                .isNull();
    }

    @RaceTest
    void aFutureIsDoneBeforeItCanBeTaken(Race race) {
        service.submit(() -> "never runs");
        race.endSetUp();

        race.mustFinish("take() returns once a task has been dropped");
        race.thread("pool", () -> Futures.cancelIfFuture(queued.get(0)));
        race.thread(
                "taker",
                () -> race.promise(
                        "A future from take() is done", service.take().isDone()));
        race.awaitAll();
    }
}
