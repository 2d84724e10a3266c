package dev.poolcraft;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.poolcraft.race.Race;
import dev.poolcraft.race.RaceTest;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;

/** A pool reports that all its workers wait for tasks in its own queue, and only then. */
class StarvationTest extends PoolFixture {
    @RaceTest
    void workersThatAllWaitForQueuedTasksAreReportedOnce(Race race) throws Exception {
        ThreadPool pool = small().threads(2).queueCapacity(4).build();
        for (int i = 0; i < 2; i++) {
            pool.submit(() -> {
                go.await();
                return pool.submit(NOTHING).get();
            });
        }
        race.awaitQuiet();
        race.endSetUp();
        go.countDown();
        race.awaitQuiet();
        assertThat(kindsHeard()).containsExactly(Failure.Kind.STARVED);
    }

    @RaceTest
    void waitingForAChildIsNotReportedWhileAWorkerCanRunIt(Race race) throws Exception {
        ThreadPool pool = small().threads(2).build();
        pool.submit(() -> pool.submit(NOTHING).get()).get();
        assertThat(heard).isEmpty();
    }

    @Test
    void theReportHasTheStacksWhateverTheKindOfFuture() throws Exception {
        ThreadPool plain = built(small().timing());
        ThreadPool completable = built(small());
        ScheduledThreadPool scheduler = built(scheduler());
        List<Runnable> deadlocks = List.of(
                () -> plain.submit(() -> plain.invokeAll(List.of(() -> 1))),
                () -> completable.submit(() -> completable.submitAsync(() -> 1).get()),
                () -> scheduler.submit(
                        () -> scheduler.schedule(NOTHING, 1, HOURS).get(1, DAYS)));
        for (Runnable deadlock : deadlocks) {
            deadlock.run();
            Failure report = heard.take();
            assertThat(report.kind()).isEqualTo(Failure.Kind.STARVED);
            assertThat(report.cause().getStackTrace())
                    .anyMatch(call -> call.getMethodName().contains("theReportHasTheStacks"));
        }
    }

    @Test
    void aLookThatCannotBlockIsNoDeadlock() throws Exception {
        for (ThreadPool pool : List.of(built(small().queueCapacity(2)), built(scheduler()))) {
            pool.submit(() -> {
                        assertThatThrownBy(() -> pool.submit(NOTHING).get(0, SECONDS))
                                .isInstanceOf(TimeoutException.class);
                        CompletableFuture<Integer> child = pool.submitAsync(() -> 1);
                        child.complete(2);
                        return child.join();
                    })
                    .get();
        }
        assertThat(heard).isEmpty();
    }

    @RaceTest(preemptions = 0)
    void aQueueThatCannotBeSearchedDoesNotFailTheWait(Race race) throws Exception {
        ThreadPool pool = new ThreadPool(1, 1, 0, SECONDS, queueWithNoIterator());
        pool.setFailureListener(heard::add);
        Future<?> parent = pool.submit(() -> pool.submit(NOTHING).get(1, SECONDS));
        assertThatThrownBy(parent::get).hasCauseInstanceOf(TimeoutException.class);
    }
}
