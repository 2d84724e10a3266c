package dev.poolcraft.shutdown;

import static dev.poolcraft.ctl.RunState.SHUTDOWN;
import static dev.poolcraft.ctl.RunState.TERMINATED;
import static dev.poolcraft.testkit.Tasks.TASK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.executor.TaskFuture;
import dev.poolcraft.race.Race;
import dev.poolcraft.race.RaceTest;
import dev.poolcraft.testkit.scenario.GeneratedScenarios;
import dev.poolcraft.testkit.scenario.Scenarios;
import java.util.Collections;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;

@Scenarios(layer = CleanerLayer.class, step = "06.7")
class Step06_07_RemovePurgeTest extends GeneratedScenarios {
    private final BlockingQueue<Runnable> queue = new LinkedBlockingQueue<>();

    /** A task and a future, but neither a {@code TaskFuture} nor a {@code RunnableFuture}. */
    private static final class ForeignFuture extends CompletableFuture<String> implements Runnable {
        @Override
        public void run() {
            complete("result");
        }
    }

    private static TaskFuture<String> future() {
        return new TaskFuture<>(() -> "result");
    }

    private static TaskFuture<String> cancelledFuture() {
        TaskFuture<String> future = future();
        future.cancel(false);
        return future;
    }

    @Test
    void removeTakesOutOneTaskAndSaysWhetherItDid() {
        TaskFuture<String> future = future();
        Collections.addAll(queue, TASK, future);
        QueueCleaner cleaner = new QueueCleaner(queue, () -> {});
        assertThat(cleaner.remove(future))
                .as("true tells the caller that the task will not run")
                .isTrue();
        assertThat(cleaner.remove(future))
                .as("false tells the caller that the task had left the queue")
                .isFalse();
        assertThat(queue).as("other tasks stay").containsExactly(TASK);
        assertThat(future.isDone())
                .as("a removed task is the caller's again, so its future stays open")
                .isFalse();
    }

    @Test
    void purgeTakesOutJustTheCancelledFutures() {
        TaskFuture<String> pending = future();
        ForeignFuture foreign = new ForeignFuture();
        foreign.cancel(false);
        TaskFuture<String> finished = future();
        finished.run();
        Collections.addAll(queue, cancelledFuture(), pending, foreign, cancelledFuture(), TASK, finished);
        new QueueCleaner(queue, () -> {}).purge();
        assertThat(queue)
                .as("cancelled futures of any class are removed; every other task stays, in order")
                .containsExactly(pending, TASK, finished);
    }

    @Test
    void purgeChecksForTerminationAfterwards() {
        StagedPool pool = new StagedPool(SHUTDOWN, cancelledFuture());
        new QueueCleaner(pool.queue, pool.termination).purge();
        pool.assertState(
                TERMINATED, "the purged task was all that the shutdown waited for, so purge must ask for the end");
    }

    @Test
    void aTaskThatIsQueuedTwiceIsRemovedOnce() {
        Collections.addAll(queue, TASK, TASK);

        new QueueCleaner(queue, () -> {}).remove(TASK);

        assertThat(queue)
                .as("each time that a task was submitted it was accepted, and a recheck takes back only its own")
                .containsExactly(TASK);
    }

    @RaceTest
    void removingTheLastTaskWakesTheWorkerThatWentForIt(Race race) {
        StagedPool pool = new StagedPool(SHUTDOWN, TASK);
        pool.startWorker(null);
        new QueueCleaner(pool.queue, pool.termination).remove(TASK);
        race.awaitQuiet();
        race.promise("A shut-down pool terminates, whoever takes its last task", pool.isTerminated());
    }
}
