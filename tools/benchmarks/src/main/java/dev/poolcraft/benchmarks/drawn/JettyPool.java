package dev.poolcraft.benchmarks.drawn;

import java.util.List;
import java.util.concurrent.AbstractExecutorService;
import java.util.concurrent.TimeUnit;
import org.eclipse.jetty.util.component.LifeCycle;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/** Jetty's pool is only an {@code Executor}. This gives it the JDK's futures. */
final class JettyPool extends AbstractExecutorService {
    private final QueuedThreadPool pool;

    JettyPool(int workers) {
        pool = new QueuedThreadPool(workers, workers);
        // Reserved threads serve tryExecute alone, and would be lost to these workloads.
        pool.setReservedThreads(0);
        LifeCycle.start(pool);
    }

    @Override
    public void execute(Runnable task) {
        pool.execute(task);
    }

    @Override
    public void shutdown() {
        LifeCycle.stop(pool);
    }

    @Override
    public List<Runnable> shutdownNow() {
        shutdown();
        return List.of();
    }

    @Override
    public boolean isShutdown() {
        return !pool.isRunning();
    }

    @Override
    public boolean isTerminated() {
        return pool.isStopped();
    }

    @Override
    public boolean awaitTermination(long timeout, TimeUnit unit) {
        return isTerminated(); // Stopping has waited already.
    }
}
