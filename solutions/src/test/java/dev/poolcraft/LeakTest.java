package dev.poolcraft;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.testkit.BlockingTask;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.lang.reflect.Proxy;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.List;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A pool keeps no thread, task or class loader for longer than it needs it. */
class LeakTest extends PoolFixture {
    private static final InheritableThreadLocal<Object> SESSION = new InheritableThreadLocal<>();

    @Test
    void aSinglePoolThatNothingRefersToRunsItsTasksAndThenEnds() throws Exception {
        BlockingTask first = blockingTask();
        ThreadPool pool = Pools.single(4);
        WeakReference<ThreadPool> handle = new WeakReference<>(pool);
        pool.execute(first);
        Future<Thread> queued = pool.submit(Thread::currentThread);
        first.awaitStarted();
        pool = null;

        awaitCollected(handle);
        first.release();

        queued.get().join();
        assertThat(queued.get().isAlive()).isFalse();
    }

    @Test
    void aFailedFutureDoesNotKeepItsTaskAliveToNameIt() throws Exception {
        Runnable task = named("large", failing);
        WeakReference<Runnable> reference = new WeakReference<>(task);
        ThreadPool pool = built(small());
        Future<?> future = pool.submit(task);
        task = null;
        pool.close();

        awaitCollected(reference);

        assertThat(future.toString()).contains("PoolFixture");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anIdlePoolKeepsNoTask(boolean wrapped) {
        ThreadPool pool = built(wrapped ? small().timing().decorator(task -> task) : small());
        for (String which : List.of("first task", "queued task")) {
            BlockingTask task = occupy(pool);
            Thread worker = task.awaitStarted();
            Reference<Runnable> reference = new WeakReference<>(task);
            task.release();
            task = null;
            waitUntil("the " + which + " is over", () -> pool.getActiveCount() == 0);
            waitUntilBlocked(worker);
            awaitCollected(reference);
        }
    }

    @Test
    void aDefaultThreadKeepsNothingOfItsSubmitter() throws Exception {
        ThreadPool pool = built(small());
        Reference<ClassLoader> webApplication = compute("request", () -> {
                    ClassLoader loader = new URLClassLoader(new URL[0]);
                    Thread.currentThread().setContextClassLoader(loader);
                    SESSION.set(loader);
                    // A class of the application's own is on the stack while the worker is made.
                    Runnable application = (Runnable)
                            Proxy.newProxyInstance(loader, new Class<?>[] {Runnable.class}, (self, method, none) -> {
                                pool.prestartCoreThread();
                                return null;
                            });
                    application.run();
                    Thread.currentThread().setContextClassLoader(null);
                    SESSION.remove();
                    return new WeakReference<>(loader);
                })
                .join();
        assertThat(pool.submit(() -> Thread.currentThread().getContextClassLoader())
                        .get())
                .isSameAs(Thread.currentThread().getContextClassLoader());
        awaitCollected(webApplication);
    }
}
