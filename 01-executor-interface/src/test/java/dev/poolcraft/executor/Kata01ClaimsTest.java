package dev.poolcraft.executor;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.poolcraft.testkit.BlockingTask;
import dev.poolcraft.testkit.ConcurrencyFixture;
import dev.poolcraft.testkit.Gate;
import dev.poolcraft.testkit.RecordingThreadFactory;
import dev.poolcraft.testkit.Tasks;
import java.lang.reflect.Method;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;

/** What the lesson says about threads, interrupts and futures, run. */
class Kata01ClaimsTest extends ConcurrencyFixture {
    private final RecordingThreadFactory threads = new RecordingThreadFactory();
    private final ExecutorService service = new ServiceOver(new ThreadPerTaskExecutor(threads));

    @Test
    @SuppressWarnings("ThreadPriorityCheck") // The priority is what is being tested.
    void aPlainThreadInheritsFromItsCreator() throws Exception {
        ClassLoader loader = new ClassLoader() {};
        Thread creator = Thread.currentThread();
        creator.setPriority(Thread.MIN_PRIORITY);
        creator.setContextClassLoader(loader);
        ThreadLocal<String> currentUser = new InheritableThreadLocal<>();
        currentUser.set("first customer");
        TaskFuture<String> user = new TaskFuture<>(currentUser::get);

        Thread child = new Thread(user);

        assertThat(child.isDaemon()).isEqualTo(creator.isDaemon());
        assertThat(child.getPriority()).isEqualTo(Thread.MIN_PRIORITY);
        assertThat(child.getContextClassLoader()).isSameAs(loader);
        child.start();
        assertThat(user.get()).isEqualTo("first customer");
    }

    @Test
    void aTaskThatIgnoresTheInterruptRunsOnAfterItsFutureIsDone() {
        Gate gate = gate();
        Future<?> future = service.submit(gate::passUninterruptibly);
        gate.awaitArrivals(1);

        future.cancel(true);

        assertThat(future.isDone()).isTrue();
        assertThatThrownBy(future::get).isInstanceOf(CancellationException.class);
        assertThat(threads.liveThreads()).hasSize(1);
    }

    @Test
    void aTimedOutGetLeavesTheTaskRunning() throws Exception {
        BlockingTask task = blockingTask();
        Future<String> future = service.submit(task, "answer");

        assertThatThrownBy(() -> future.get(1, MILLISECONDS)).isInstanceOf(TimeoutException.class);

        task.release();
        assertThat(future.get()).isEqualTo("answer");
        assertThat(task.wasInterrupted()).isFalse();
    }

    @Test
    void executeLetsAFailureKillTheThreadAndSubmitKeepsItInTheFuture() {
        RuntimeException failure = new IllegalStateException("broken");
        Runnable failing = Tasks.throwing(failure);

        Future<?> future = service.submit(failing);
        threads.awaitLiveThreads(0);
        assertThat(threads.uncaught()).isEmpty();
        assertThatThrownBy(future::get).cause().isSameAs(failure);

        service.execute(failing);
        threads.awaitLiveThreads(0);
        assertThat(threads.uncaught()).containsExactly(failure);
    }

    @Test
    void futureStateCameWithJdk19AndWorksOnYourFuture() throws Exception {
        TaskFuture<String> future = new TaskFuture<>(() -> "answer");
        future.run();

        if (Runtime.version().feature() >= 19) {
            assertThat(Future.class.getMethod("state").invoke(future)).hasToString("SUCCESS");
        } else {
            assertThat(Future.class.getMethods()).extracting(Method::getName).doesNotContain("state");
        }
    }
}
