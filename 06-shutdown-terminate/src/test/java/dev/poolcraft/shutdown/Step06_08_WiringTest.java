package dev.poolcraft.shutdown;

import static dev.poolcraft.shutdown.StagedPool.REFUSE;
import static dev.poolcraft.shutdown.StagedPool.fixedSize;
import static dev.poolcraft.testkit.Tasks.TASK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.ArgumentMatchers.same;
import static org.mockito.Mockito.CALLS_REAL_METHODS;
import static org.mockito.Mockito.description;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.verify;

import dev.poolcraft.dispatch.RejectionPolicy;
import dev.poolcraft.dispatch.internal.PoolState;
import dev.poolcraft.fetch.IdleWait;
import dev.poolcraft.race.Race;
import dev.poolcraft.race.RaceTest;
import dev.poolcraft.testkit.BlockingTask;
import dev.poolcraft.testkit.ConcurrencyFixture;
import dev.poolcraft.testkit.RecordingThreadFactory;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

/** The first tests of a whole pool. Each follows one arrow of the lesson's diagram. */
class Step06_08_WiringTest extends ConcurrencyFixture {

    private int runs;
    private int refusals;

    private static PoolCore poolWith(
            ThreadFactory threads, RejectionPolicy policy, BlockingQueue<Runnable> queue, PoolHooks hooks) {
        return stopAfterTest(
                new PoolCore("pool", new PoolState(fixedSize(1), queue), threads, policy, IdleWait.on(queue), hooks));
    }

    private static PoolCore poolWith(ThreadFactory threads, PoolHooks hooks) {
        return poolWith(threads, REFUSE, new LinkedBlockingQueue<>(), hooks);
    }

    private static PoolHooks mockHooks() {
        return mock(PoolHooks.class, CALLS_REAL_METHODS);
    }

    @Test
    void aTaskRunsOnAThreadFromTheFactoryBetweenTheHooks() throws Exception {
        RecordingThreadFactory threads = new RecordingThreadFactory();
        PoolHooks hooks = mockHooks();
        PoolCore pool = poolWith(threads, hooks);
        assertThat(pool.submit(Thread::currentThread).get())
                .as("the starter gets its threads from the plugged-in factory")
                .isIn(threads.threads());
        pool.shutdown();
        threads.awaitLiveThreads(0);

        assertThat(pool.isTerminated())
                .as("the last worker's exit must call Termination, or the pool never ends")
                .isTrue();
        verify(hooks, description("the loop gets the hooks")).beforeExecute(any(), any());
        verify(hooks, description("Termination gets the hooks")).terminated();
        verify(hooks, description("a new thread calls plugs.runWorker, which reports its exit"))
                .workerExited();
    }

    @Test
    void idleWorkersWaitInThePluggedInWay() throws Exception {
        BlockingQueue<Runnable> elsewhere = new LinkedBlockingQueue<>();
        PoolState state = new PoolState(fixedSize(1), new LinkedBlockingQueue<>());
        PoolCore pool =
                stopAfterTest(new PoolCore("pool", state, Thread::new, REFUSE, IdleWait.on(elsewhere), PoolHooks.NONE));
        elsewhere.add(TASK);
        pool.starter().prestartCoreThread();
        waitUntil("the worker has waited through plugs.idle, which holds a task for it", elsewhere::isEmpty);
    }

    @Test
    void aRefusedTaskGoesToThePolicyWithThePool() {
        RejectionPolicy policy = mock(RejectionPolicy.class);
        PoolCore pool = poolWith(Thread::new, policy, new LinkedBlockingQueue<>(), PoolHooks.NONE);
        pool.shutdown();
        pool.execute(TASK);
        verify(policy, description("the dispatcher gets the policy, and the view to show it"))
                .rejectedExecution(TASK, pool);
    }

    @Test
    void aThreadThatCannotBeMadeIsReported() {
        PoolHooks hooks = mockHooks();
        poolWith(body -> null, hooks).starter().prestartCoreThread();
        verify(
                        hooks,
                        description(
                                "the hooks are the starter's failure listener, or a pool without threads would be silent"))
                .workerStartFailed(any());
    }

    @Test
    void aRollbackCanEndThePool() {
        AtomicReference<PoolCore> pool = new AtomicReference<>();
        ThreadFactory overtakenByShutdown = body -> {
            pool.get().shutdown();
            return new Thread(body);
        };
        pool.set(poolWith(overtakenByShutdown, PoolHooks.NONE));
        pool.get().starter().prestartCoreThread();
        assertThat(pool.get().isTerminated())
                .as("the starter's rollback must call Termination: the shutdown was waiting for that slot")
                .isTrue();
    }

    @Test
    void aTaskIsTakenBackThroughTheHookAndTheCleaner() {
        PoolHooks hooks = mockHooks();
        PoolCore pool = poolWith(Thread::new, hooks);
        pool.getQueue().add(TASK);
        pool.shutdown();
        assertThat(pool.dispatcher().recheck(TASK))
                .as("a task queued as the pool shuts down is taken back")
                .isFalse();
        verify(hooks, description("the dispatcher takes a task back through hooks.takeBack"))
                .takeBack(same(TASK), any());
        assertThat(pool.isTerminated())
                .as("takeBack gets the cleaner, which must call Termination: the shutdown was waiting for that task")
                .isTrue();
    }

    @Test
    void theResizerStartsRealWorkers() {
        PoolCore pool = poolWith(Thread::new, PoolHooks.NONE);
        pool.execute(blockingTask());
        BlockingTask queued = blockingTask();
        pool.execute(queued);
        pool.resizer().changeLimits(limits -> limits.withSizes(2, 2));
        waitUntil("the resizer has used the starter to add a worker for the queued task", queued::hasStarted);
    }

    @Test
    void aWorkerThatCrashesIsReplaced() throws Exception {
        expectUncaught();
        PoolHooks hooks = mockHooks();
        PoolCore pool = poolWith(Thread::new, hooks);
        BlockingTask first = blockingTask();
        BlockingTask queued = blockingTask();
        pool.execute(() -> {
            first.run();
            throw new IllegalStateException("thrown by a task");
        });
        pool.execute(queued);

        first.release();

        waitUntil("the exit handler has used the starter to replace the worker", queued::hasStarted);
        verify(hooks, description("the loop gets the hooks")).afterExecute(any(), any(), any());
        pool.shutdown();
        verify(hooks, description("Termination gets the hooks")).onShutdown();
    }

    private PoolCore oneWorkerPool() {
        return new PoolCore(fixedSize(1), new LinkedBlockingQueue<>(), Thread::new, (task, pool) -> refusals++);
    }

    @RaceTest(schedules = 300)
    void whoeverWaitsHearsFromTheLastWorker(Race race) {
        PoolCore pool = oneWorkerPool();
        race.mustFinish("The last worker wakes the thread in close: both must use the same Termination");
        pool.execute(() -> runs++);
        pool.close();
        race.promise("close returns after the task has run", runs == 1);
    }

    /** Lets a thread fall asleep in {@code close}, and then takes away the last thing that it waits for. */
    private static void endWhileClosing(Race race, PoolCore pool, String part, Runnable lastMove) {
        race.thread("closer", pool::close);
        race.awaitQuiet();
        race.endSetUp();
        race.mustFinish(part + " wakes the thread in close: both must use the same Termination");
        lastMove.run();
        race.awaitAll();
    }

    @RaceTest(preemptions = 0)
    void whoeverWaitsHearsFromTheCleaner(Race race) {
        PoolCore pool = oneWorkerPool();
        pool.getQueue().add(TASK);
        endWhileClosing(race, pool, "The cleaner that removes the last task", () -> pool.remove(TASK));
    }

    @RaceTest(preemptions = 0)
    void whoeverWaitsHearsFromTheDispatcher(Race race) {
        PoolCore pool = oneWorkerPool();
        pool.getQueue().add(TASK);
        Runnable takeBack = () -> pool.dispatcher().recheck(TASK);
        endWhileClosing(race, pool, "The dispatcher that takes back the last task", takeBack);
    }

    @RaceTest(preemptions = 0)
    void whoeverWaitsHearsFromTheStarter(Race race) {
        Semaphore makeThread = new Semaphore(0);
        ThreadFactory slow = body -> {
            makeThread.acquireUninterruptibly();
            return new Thread(body);
        };
        PoolCore pool = new PoolCore(fixedSize(1), new LinkedBlockingQueue<>(), slow, REFUSE);
        race.thread("submitter", () -> pool.starter().prestartCoreThread());
        race.awaitQuiet();
        endWhileClosing(race, pool, "The starter that gives back the last slot", makeThread::release);
    }

    @RaceTest(schedules = 300)
    void twoTasksRaceAShutdown(Race race) {
        PoolCore pool = oneWorkerPool();
        race.thread("submitter", () -> {
            pool.execute(() -> runs++);
            pool.execute(() -> runs++);
        });
        pool.shutdown();
        race.awaitQuiet();
        race.promise("Each task either runs or is refused", runs + refusals == 2);
        race.promise("The pool terminates", pool.isTerminated());
    }
}
