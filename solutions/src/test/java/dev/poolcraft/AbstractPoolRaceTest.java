package dev.poolcraft;

import static java.util.concurrent.TimeUnit.MINUTES;

import dev.poolcraft.race.Race;
import dev.poolcraft.race.RaceTest;
import dev.poolcraft.testkit.Tasks;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.SynchronousQueue;
import java.util.function.IntConsumer;
import java.util.function.IntSupplier;
import java.util.function.Predicate;

/** What a whole pool promises in every interleaving. The JDK's pool runs these too, to show that they ask nothing untrue. */
abstract class AbstractPoolRaceTest {

    static final Duration KEEP_ALIVE = Duration.ofMinutes(1);

    /** The methods that our pool and the JDK's share by name but not by interface. */
    record Pool(
            ExecutorService service,
            IntSupplier size,
            Runnable prestart,
            IntConsumer setMaximum,
            Predicate<Runnable> remove) {}

    int runs;
    int accepted;
    int terminations;

    /** Makes a pool whose idle workers wait for {@link #KEEP_ALIVE}, and that counts its {@link #terminations}. */
    abstract Pool newPool(int core, int maximum, BlockingQueue<Runnable> queue);

    private Pool singleWorkerPool() {
        return newPool(1, 1, new LinkedBlockingQueue<>());
    }

    private static void startIdle(Race race, Pool pool) {
        pool.prestart().run();
        settle(race);
    }

    private static void settle(Race race) {
        race.awaitQuiet();
        race.endSetUp();
    }

    private static Semaphore keepTwoWorkersBusy(Pool pool) {
        Semaphore finish = new Semaphore(0);
        pool.service().execute(finish::acquireUninterruptibly);
        pool.service().execute(finish::acquireUninterruptibly);
        return finish;
    }

    private void offerTask(Pool pool) {
        try {
            pool.service().execute(() -> runs++);
            accepted++;
        } catch (RejectedExecutionException refused) {
            // Being refused is a fate too.
        }
    }

    private void promiseCleanEnd(Race race, Pool pool) {
        race.awaitQuiet();
        race.promise("Each accepted task runs once, and no other", runs == accepted);
        race.promise("A pool that is shut down terminates", pool.service().isTerminated());
        race.promise("The terminated hook runs once", terminations == 1);
    }

    @RaceTest
    void theFirstTaskRacesShutdown(Race race) {
        Pool pool = singleWorkerPool();
        race.thread("submitter", () -> offerTask(pool));
        race.thread("closer", pool.service()::shutdown);
        promiseCleanEnd(race, pool);
    }

    @RaceTest
    void aQueuedTaskRacesShutdown(Race race) {
        Pool pool = singleWorkerPool();
        startIdle(race, pool);
        race.thread("submitter", () -> offerTask(pool));
        race.thread("closer", pool.service()::shutdown);
        promiseCleanEnd(race, pool);
    }

    /** One submitter queues its task, counting on the other's worker, which shutdown then stops from starting. */
    @RaceTest
    void twoFirstTasksRaceShutdown(Race race) {
        Pool pool = singleWorkerPool();
        race.thread("first", () -> offerTask(pool));
        race.thread("second", () -> offerTask(pool));
        race.thread("closer", pool.service()::shutdown);
        promiseCleanEnd(race, pool);
    }

    @RaceTest
    void shutdownNowHandsBackWhatDoesNotRun(Race race) {
        Pool pool = singleWorkerPool();
        startIdle(race, pool);
        race.thread("submitter", () -> offerTask(pool));
        int handedBack = pool.service().shutdownNow().size();
        race.awaitQuiet();
        accepted -= handedBack;
        promiseCleanEnd(race, pool);
    }

    @RaceTest
    void shutdownNowInterruptsATaskThatIsJustStarting(Race race) throws InterruptedException {
        Pool pool = singleWorkerPool();
        startIdle(race, pool);
        race.mustFinish("A task that starts as the pool stops is interrupted");
        pool.service().submit(() -> new LinkedBlockingQueue<>().take());
        pool.service().shutdownNow();
        race.promise("The pool terminates", pool.service().awaitTermination(1, MINUTES));
    }

    @RaceTest
    void shutdownNeverInterruptsATask(Race race) {
        Pool pool = singleWorkerPool();
        startIdle(race, pool);
        pool.service().execute(() -> {
            race.step("the task runs");
            race.promise("An orderly shutdown interrupts no task", !Thread.interrupted());
        });
        pool.service().shutdown();
        promiseCleanEnd(race, pool);
    }

    /** Both may see the task and go to take it. The loser then sleeps, and the shutdown's interrupts are long gone. */
    @RaceTest
    void twoWorkersGoForTheLastTask(Race race) {
        Pool pool = newPool(2, 2, new LinkedBlockingQueue<>());
        Semaphore finish = keepTwoWorkersBusy(pool);
        offerTask(pool);
        settle(race);
        pool.service().shutdown();
        finish.release(2);
        promiseCleanEnd(race, pool);
    }

    @RaceTest
    void twoSubmittersDoNotPassTheMaximum(Race race) {
        Pool pool = newPool(0, 1, new SynchronousQueue<>());
        race.invariant(
                "There are never more workers than the maximum",
                () -> pool.size().getAsInt() <= 1);
        race.thread("first", () -> offerTask(pool));
        race.thread("second", () -> offerTask(pool));
        race.awaitQuiet();
        race.promise("Each accepted task runs once", runs == accepted && accepted > 0);
    }

    @RaceTest
    void aTaskArrivesAsTheLastWorkerTimesOut(Race race) {
        Pool pool = newPool(0, 1, new LinkedBlockingQueue<>());
        offerTask(pool);
        settle(race);
        race.advance(KEEP_ALIVE);
        offerTask(pool);
        race.awaitQuiet();
        race.promise("A queued task always has a worker coming", runs == 2);
    }

    private Pool twoIdleWorkersAboveCoreOfOne(Race race) {
        Pool pool = newPool(1, 2, new SynchronousQueue<>());
        keepTwoWorkersBusy(pool).release(2);
        settle(race);
        return pool;
    }

    @RaceTest
    void twoWorkersTimeOutTogether(Race race) {
        Pool pool = twoIdleWorkersAboveCoreOfOne(race);
        race.invariant(
                "Time-outs never take the pool below its core size",
                () -> pool.size().getAsInt() >= 1);
        race.advance(KEEP_ALIVE);
        race.awaitQuiet();
        race.promise("The worker above the core size leaves", pool.size().getAsInt() == 1);
    }

    @RaceTest
    void loweringTheMaximumRetiresJustTheExcess(Race race) {
        Pool pool = twoIdleWorkersAboveCoreOfOne(race);
        pool.setMaximum().accept(1);
        race.awaitQuiet();
        race.promise("One worker leaves at once, and one stays", pool.size().getAsInt() == 1);
    }

    @RaceTest
    void aCrashedWorkerIsReplacedDuringShutdown(Race race) {
        race.expectUncaught();
        Pool pool = singleWorkerPool();
        pool.service().execute(Tasks.throwing(new IllegalStateException("thrown by a task")));
        offerTask(pool);
        pool.service().shutdown();
        promiseCleanEnd(race, pool);
    }

    @RaceTest
    void aTaskIsRemovedOrRunButNotBoth(Race race) {
        Pool pool = singleWorkerPool();
        startIdle(race, pool);
        Runnable task = () -> runs++;
        pool.service().execute(task);
        pool.service().shutdown();
        accepted = pool.remove().test(task) ? 0 : 1;
        promiseCleanEnd(race, pool);
    }

    @RaceTest
    void aCancelsInterruptStaysWithItsTask(Race race) {
        Pool pool = singleWorkerPool();
        startIdle(race, pool);
        Future<?> cancelled = pool.service().submit(() -> race.step("the first task runs"));
        pool.service().execute(() -> {
            race.step("the second task runs");
            race.promise("Cancelling one task never interrupts the next", !Thread.interrupted());
            runs++;
        });
        cancelled.cancel(true);
        race.awaitQuiet();
        race.promise("The next task runs", runs == 1);
    }

    @RaceTest
    void aTaskThatWaitsForAnotherLeavesNoWorkerAsleep(Race race) throws Exception {
        Pool pool = newPool(2, 2, new LinkedBlockingQueue<>());
        startIdle(race, pool);
        race.mustFinish("No task stays queued while a worker is idle");
        Future<String> parent = pool.service()
                .submit(() -> pool.service().submit(() -> "result").get());
        race.promise("The result reaches the caller", parent.get().equals("result"));
    }
}
