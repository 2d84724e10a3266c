package dev.poolcraft.fetch;

import static org.mockito.ArgumentMatchers.any;
import static org.mockito.Mockito.CALLS_REAL_METHODS;
import static org.mockito.Mockito.doReturn;
import static org.mockito.Mockito.mock;

import dev.poolcraft.ctl.Ctl;
import dev.poolcraft.ctl.PoolLimits;
import dev.poolcraft.ctl.RunState;
import dev.poolcraft.dispatch.internal.PoolState;
import dev.poolcraft.dispatch.internal.WorkerAdder;
import dev.poolcraft.worker.Worker;
import dev.poolcraft.worker.WorkerSet;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicReference;

/** A pool's shared state at a chosen moment of its life, with no threads behind the count. */
final class Fixtures {
    static final Duration KEEP_ALIVE = Duration.ofMinutes(1);
    static final PoolLimits TWO_TO_FOUR = sizes(2, 4);
    static final PoolLimits DOWN_TO_NONE = TWO_TO_FOUR.withCoreTimesOut(true);
    static final Runnable TASK = new Runnable() {
        @Override
        public void run() {}

        @Override
        public String toString() {
            return "the task";
        }
    };

    private Fixtures() {}

    static PoolLimits sizes(int core, int maximum) {
        return new PoolLimits(core, maximum, KEEP_ALIVE.toNanos(), false);
    }

    static PoolState pool(RunState state, int workerCount, PoolLimits limits, Runnable... queued) {
        return new PoolState(
                new Ctl(state, workerCount),
                new AtomicReference<>(limits),
                new LinkedBlockingQueue<>(List.of(queued)),
                new WorkerSet());
    }

    static TaskFetcher fetcherOf(PoolState pool) {
        return new TaskFetcher(pool, IdleWait.on(pool.queue()));
    }

    /** Adds an idle worker to the set. Its thread never runs, so it keeps any interrupt that it is sent. */
    static Worker addStandIn(PoolState pool) {
        Worker worker = new Worker(null, self -> {}, Thread::new);
        worker.markStarted();
        pool.workers().add(worker);
        return worker;
    }

    /** A mock whose addSpareWorker leads to addWorker, so that an answer may use either. */
    static WorkerAdder starterThatAnswers(boolean started) {
        WorkerAdder starter = mock(WorkerAdder.class, CALLS_REAL_METHODS);
        doReturn(started).when(starter).addWorker(any(), any());
        return starter;
    }
}
