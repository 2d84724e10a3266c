package dev.poolcraft.shutdown;

import dev.poolcraft.dispatch.PoolView;
import dev.poolcraft.dispatch.RejectionPolicy;
import dev.poolcraft.dispatch.internal.Dispatcher;
import dev.poolcraft.dispatch.internal.PoolState;
import dev.poolcraft.dispatch.internal.WorkerStarter;
import dev.poolcraft.fetch.IdleWait;
import dev.poolcraft.fetch.Resizer;
import dev.poolcraft.testkit.Gap;
import dev.poolcraft.worker.Worker;
import dev.poolcraft.worker.WorkerLoop;
import java.util.concurrent.ThreadFactory;
import java.util.function.Consumer;

/** The parts of one pool, connected to each other. */
record Layers(
        WorkerLoop loop,
        WorkerStarter starter,
        Dispatcher dispatcher,
        Resizer resizer,
        Termination termination,
        QueueCleaner cleaner) {

    /**
     * What the parts need from outside.
     *
     * @param hooks serves as the task hooks, the life-cycle hooks and the start-failure listener
     * @param runWorker what a new worker's thread calls. It calls the loop, which does not exist yet when the
     *     starter is built: the loop needs the exit handler, and that needs the starter.
     */
    record Plugs(
            ThreadFactory threads,
            RejectionPolicy policy,
            PoolView view,
            IdleWait idle,
            PoolHooks hooks,
            Consumer<Worker> runWorker) {}

    /**
     * Builds each part once, on the one shared state, and hands each to those that need it. The loop gets its tasks from
     * a {@code TaskFetcher} and reports to a {@code WorkerExit}, both of layer 05. Every plug is used, and every {@code
     * TerminationCheck} is the one {@link Termination}. The dispatcher takes a task back through {@link
     * PoolHooks#takeBack}, to which it passes the cleaner.
     */
    static Layers wire(PoolState pool, Plugs plugs) {
        throw Gap.open("06.8");
    }
}
