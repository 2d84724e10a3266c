package dev.poolcraft.fetch;

import static dev.poolcraft.testkit.Tasks.TASK;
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
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;

/** A pool's shared state at a chosen moment of its life, with no threads behind the count. */
final class Fixtures {
    static final Duration KEEP_ALIVE = Duration.ofMinutes(1);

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

    /** As many tasks as that, to be queued. */
    static Runnable[] tasks(int count) {
        return Collections.nCopies(count, TASK).toArray(Runnable[]::new);
    }

    /** Small sizes in every legal combination, with two keep-alives and with the core time-out on and off. */
    static List<PoolLimits> everyLimits() {
        return Stream.of(sizes(0, 1), sizes(0, 2), sizes(1, 1), sizes(1, 3), sizes(2, 2), sizes(2, 3))
                .flatMap(limits -> Stream.of(limits, limits.withCoreTimesOut(true), limits.withKeepAliveNanos(1)))
                .toList();
    }

    /** Pools in every state, with all those limits, up to three workers and up to two tasks. */
    static List<PoolState> everyPool() {
        List<PoolState> pools = new ArrayList<>();
        for (RunState state : RunState.values()) {
            for (PoolLimits limits : everyLimits()) {
                for (int workers = 0; workers <= 3; workers++) {
                    for (int queued = 0; queued <= 2; queued++) {
                        pools.add(pool(state, workers, limits, tasks(queued)));
                    }
                }
            }
        }
        return pools;
    }

    /** Describes a pool for a failure message. */
    static String describe(PoolState pool) {
        return "a pool at " + pool.ctl().state() + " with a count of "
                + pool.ctl().workerCount() + ", " + pool.queue().size() + " queued and "
                + pool.limits().get();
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
