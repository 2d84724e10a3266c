package dev.poolcraft;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.poolcraft.executor.TaskCompletionService;
import dev.poolcraft.executor.TaskFuture;
import dev.poolcraft.policy.CallerRunsPolicy;
import dev.poolcraft.policy.DiscardPolicy;
import dev.poolcraft.testkit.BlockingTask;
import dev.poolcraft.testkit.RecordingThreadFactory;
import java.util.List;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

/** No failure is silent. */
class FailureReportingTest extends PoolFixture {

    @Test
    void aFailureInAFutureIsToldOnceOnEveryPath() throws Exception {
        for (PoolBuilder<?> builder : List.of(
                small().queueCapacity(9),
                small().queueCapacity(9).timing().priorities(),
                scheduler(),
                scheduler().decorator(task -> task))) {
            heard.clear();
            ThreadPool pool = built(builder);
            pool.submit(failing);
            pool.submit(failing, "result");
            pool.submit(failingCall);
            pool.invokeAll(List.of(failingCall));
            new TaskCompletionService<>(pool).submit(failingCall);
            assertThatThrownBy(() -> pool.invokeAny(List.of(failingCall))).hasCause(failure);
            pool.close();
            assertThat(kindsHeard()).hasSize(6).containsOnly(Failure.Kind.IN_FUTURE);
            assertThat(heard).allMatch(told -> told.cause() == failure);
            assertThat(pool.stats().failed()).isEqualTo(6);
        }
    }

    @Test
    void aFailureInASubclassesOwnFutureIsTold() throws Exception {
        ThreadPool pool = builtWithForeignFutures(small());
        Future<?> future = pool.submit(failingCall);
        assertThat(heard.take())
                .isEqualTo(new Failure(Failure.Kind.IN_FUTURE, pool.getName(), (Runnable) future, failure));
    }

    @Test
    void aFailureInAFutureThatTheCallerRanIsToldWhateverThePolicy() {
        full(small().rejectionPolicy(new CallerRunsPolicy())).submit(failing);
        full(small().rejectionPolicy((task, view) -> task.run())).submit(failing);
        assertThat(kindsHeard()).containsExactly(Failure.Kind.IN_FUTURE, Failure.Kind.IN_FUTURE);
        assertThat(heard).allMatch(told -> told.cause() == failure);
    }

    @Test
    void aTaskThatThrowsAtItsCancellerHasNotFailed() {
        for (ThreadPool pool : List.of(built(small()), built(scheduler()))) {
            BlockingTask running = blockingTask();
            Future<?> future = pool.submit(() -> {
                running.run();
                throw failure;
            });
            running.awaitStarted();
            future.cancel(true);
            pool.close();
        }
        assertThat(heard).isEmpty();
    }

    @Test
    void anExecutedTaskReachesBothTheListenerAndTheHandler() throws Exception {
        RecordingThreadFactory threads = new RecordingThreadFactory();
        built(small().name("orders").threadFactory(threads)).execute(failing);
        assertThat(heard.take()).isEqualTo(new Failure(Failure.Kind.UNCAUGHT, "orders", failing, failure));
        waitUntil("the handler has heard", () -> threads.uncaught().contains(failure));
    }

    @Test
    void aSchedulerTellsEachKindOnce() throws Exception {
        ScheduledThreadPool scheduler = built(scheduler());
        scheduler.execute(failing);
        scheduler.schedule(failing, 0, SECONDS);
        assertThatThrownBy(scheduler.scheduleAtFixedRate(failing, 0, 1, HOURS)::get)
                .hasCause(failure);
        scheduler.close();
        scheduler.setRejectedExecutionHandler(new DiscardPolicy());
        scheduler.execute(NOTHING);
        assertThat(kindsHeard())
                .containsExactly(
                        Failure.Kind.UNOBSERVED,
                        Failure.Kind.IN_FUTURE,
                        Failure.Kind.PERIODIC_STOPPED,
                        Failure.Kind.DROPPED);
        assertThat(heard).last().extracting(Failure::task).isSameAs(NOTHING);
    }

    @Test
    void aListenerThatThrowsIsLoggedAndHarmsNothing() throws Exception {
        Error broken = new AssertionError("broken listener");
        ThreadPool pool = stopAfterTest(Pools.fixed(1, 9));
        pool.setFailureListener(told -> {
            throw broken;
        });
        try (CapturedLog log = new CapturedLog()) {
            Thread worker = pool.submit(Thread::currentThread).get();
            pool.submit(failing);
            assertThat(List.of(log.next().getThrown(), log.next().getThrown())).containsExactly(broken, failure);
            assertThat(pool.submit(Thread::currentThread).get()).isSameAs(worker);
        }
    }

    @Test
    void everyReportAboutAFutureNamesItsTask() throws Exception {
        Runnable failingTask = named("the nightly report", failing);
        for (ThreadPool pool : List.of(
                built(small()),
                built(small().priorities().timing().decorator(task -> task)),
                built(scheduler()),
                built(scheduler().decorator(task -> task)))) {
            pool.submit(failingTask);
            assertThat(heard.take().toString()).contains("the nightly report");
            new TaskCompletionService<>(pool).submit(failingTask, 1);
            assertThat(heard.take().toString()).contains("the nightly report");

            occupy(pool);
            pool.submit(failingTask, 1);
            abort(pool);
            assertThat(heard.take().toString()).contains("the nightly report", "was dropped");
        }
        assertThat(failingTask).hasToString("the nightly report"); // Also keeps it alive until here.
    }

    @Test
    void aFailedFutureShowsItsFailure() {
        TaskFuture<Object> future = new TaskFuture<>(failingCall);
        future.run();
        assertThat(future.toString()).contains("no database");
    }

    @Test
    void aFailureCanSayWhereItsTaskWasSubmitted() throws Exception {
        ThreadPool pool = built(small().traceSubmissions().threadFactory(new RecordingThreadFactory()));
        ScheduledThreadPool scheduler = built(scheduler().traceSubmissions());
        List<Runnable> ways = List.of(
                () -> pool.execute(failing),
                () -> pool.submit(failing),
                () -> pool.submitAsync(failingCall),
                () -> scheduler.execute(failing),
                () -> scheduler.submit(failing),
                () -> scheduler.scheduleAtFixedRate(failing, 0, 1, HOURS));
        for (Runnable way : ways) {
            way.run();
            assertThat(heard.take().submittedFrom())
                    .anyMatch(call -> call.getMethodName().equals("aFailureCanSayWhereItsTaskWasSubmitted"));
        }
    }
}
