package dev.poolcraft;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.poolcraft.executor.TaskCompletionService;
import dev.poolcraft.executor.internal.TaskWrapper;
import dev.poolcraft.jdk.PoolcraftExecutor;
import dev.poolcraft.jdk.PoolcraftScheduler;
import dev.poolcraft.queue.ArrayQueue;
import dev.poolcraft.queue.LinkedQueue;
import dev.poolcraft.race.FaultOption;
import dev.poolcraft.race.InjectedFault;
import dev.poolcraft.race.Race;
import dev.poolcraft.race.RaceTest;
import dev.poolcraft.race.ScenarioCode;
import dev.poolcraft.testkit.ConcurrencyFixture;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import org.junit.jupiter.api.Tag;

/**
 * Throws an {@link OutOfMemoryError} from each allocation and each callback in turn, on every kind of queue, either once
 * or from then on. Afterwards the three promises must hold, and the pool must still run a task and terminate.
 */
@Tag("slow")
@SuppressWarnings("UndefinedEquals") // Our futures equal only themselves.
class InjectedErrorRaceTest extends ConcurrencyFixture {

    enum Kind {
        SEGMENT,
        WRAPPED,
        PRIORITIES,
        HANDOFF,
        THREADS_FIRST,
        SINGLE,
        ARRAY,
        LINKED,
        JDK_TYPED,
        SCHEDULER,
        JDK_TYPED_SCHEDULER
    }

    enum Ending {
        SHUTDOWN,
        SHUTDOWN_NOW,
        CLOSE,
        STOP
    }

    /** One submission, and what became of it. */
    @ScenarioCode
    private final class Job implements Runnable {
        final boolean throwsItself;
        Future<?> future;
        int starts;
        boolean threw;
        boolean refused;
        boolean handedBack;

        Job(boolean throwsItself) {
            this.throwsItself = throwsItself;
            jobs.add(this);
        }

        @Override
        public void run() {
            starts++;
            threw = true;
            race.faultPoint();
            if (throwsItself) {
                throw new IllegalStateException("planned");
            }
            threw = false;
        }
    }

    private final List<Job> jobs = new ArrayList<>();
    private final CountDownLatch go = new CountDownLatch(1);
    private Race race;
    private ThreadPool pool;
    private long heard;
    private CapturedLog log;

    private void build(Race race, Kind... kinds) {
        this.race = race;
        race.letTimePass();
        race.expectUncaught();
        race.mustFinish("The pool recovers");
        Kind kind = kinds[race.choose(kinds.length)];
        race.given("the pool is " + kind);
        FailureListener listener = failure -> {
            race.faultPoint();
            heard++;
        };
        ThreadFactory threads = worker -> {
            race.faultPoint();
            return new Thread(worker);
        };
        // The pool inside a JDK-typed class sends each submission, removal and shutdown through that class.
        if (kind == Kind.SCHEDULER || kind == Kind.JDK_TYPED_SCHEDULER) {
            SchedulerBuilder builder = ScheduledThreadPool.builder()
                    .threads(1)
                    .failureListener(listener)
                    .threadFactory(threads);
            pool = kind == Kind.SCHEDULER ? builder.build() : new PoolcraftScheduler(builder).poolcraft();
            return;
        }
        ThreadPoolBuilder builder =
                ThreadPool.builder().threads(1).failureListener(listener).threadFactory(threads);
        switch (kind) {
            case WRAPPED ->
                builder.queueCapacity(4).timing().decorator(task -> () -> {
                    race.faultPoint();
                    task.run();
                });
            case PRIORITIES -> builder.queueCapacity(4).priorities();
            case HANDOFF -> builder.threads(0, 4).queueCapacity(0);
            case THREADS_FIRST -> builder.threads(0, 2).queueCapacity(4).growth(Growth.THREADS_FIRST);
            case SINGLE -> builder.queueCapacity(4).single();
            case ARRAY -> builder.queue(new ArrayQueue<>(4));
            case LINKED -> builder.queue(new LinkedQueue<>(4));
            default -> builder.queueCapacity(4);
        }
        if (kind == Kind.JDK_TYPED) {
            pool = new PoolcraftExecutor(builder).poolcraft();
            return;
        }
        pool = new ThreadPool(builder) {
            @Override
            protected void beforeExecute(Thread thread, Runnable task) {
                race.faultPoint();
            }

            @Override
            protected void afterExecute(Runnable task, Throwable failure) {
                race.faultPoint();
            }

            @Override
            protected void terminated() {
                race.faultPoint();
            }
        };
    }

    private void startFaults() {
        boolean staysFull = race.choose(2) == 1;
        race.awaitQuiet();
        race.endSetUp();
        if (staysFull) {
            race.given("the heap stays full");
            race.startFaults(FaultOption.HEAP_STAYS_FULL);
        } else {
            race.startFaults();
        }
    }

    /** Returns whether the call returned, rather than threw because of the fault. */
    private static boolean attempt(Runnable call) {
        try {
            call.run();
            return true;
        } catch (InjectedFault | RejectedExecutionException failure) {
            return false;
        }
    }

    private void execute(boolean throwing) {
        Job job = new Job(throwing);
        job.refused = !attempt(() -> pool.execute(job));
    }

    private void submit(boolean throwing) {
        Job job = new Job(throwing);
        job.refused = !attempt(() -> job.future = pool.submit(job));
    }

    private void occupy() {
        pool.submit(() -> go.await(1, DAYS));
    }

    private void checkPromises() throws Exception {
        race.awaitQuiet();
        race.stopFaults();
        go.countDown();
        if (!pool.isShutdown()) {
            race.promise("The pool still runs a task", pool.submit(() -> 42).get() == 42);
            pool.shutdown();
        }
        race.promise("The pool terminates", pool.awaitTermination(1, HOURS));
        SECONDS.sleep(5);
        long withoutFate = 0;
        for (Job job : jobs) {
            int fates = job.starts + (job.refused ? 1 : 0) + (job.handedBack ? 1 : 0);
            race.promise("No task has two fates", fates <= 1);
            race.promise("Every future ends", job.future == null || job.handedBack || job.future.isDone());
            withoutFate += 1 - fates;
        }
        PoolStats stats = pool.stats();
        race.promise("A task that never started is counted as dropped", withoutFate <= stats.dropped());
        race.promise(
                "Each failure is counted",
                stats.failed() >= jobs.stream().filter(job -> job.threw).count());
        long counted = stats.failed() + stats.dropped() + stats.threadStartFailures();
        race.promise("Each failure is heard or logged", heard >= counted || log.hasAny());
        race.promise("Nothing stays queued", pool.getQueue().isEmpty());
    }

    private void explore(Race.Action scenario) throws Throwable {
        try (CapturedLog captured = new CapturedLog()) {
            log = captured;
            scenario.run();
            checkPromises();
        }
    }

    @RaceTest(faults = true, preemptions = 1)
    void submittingAndStartingAWorker(Race race) throws Throwable {
        explore(() -> {
            build(race, Kind.values());
            startFaults();
            submit(true);
            execute(false);
        });
    }

    @RaceTest(faults = true, preemptions = 1)
    void aWorkerCrashingWithTasksQueued(Race race) throws Throwable {
        explore(() -> {
            build(race, Kind.values());
            occupy();
            execute(true);
            submit(false);
            startFaults();
            go.countDown();
        });
    }

    @RaceTest(faults = true, preemptions = 1)
    void aWorkerTimingOut(Race race) throws Throwable {
        explore(() -> {
            build(race, Kind.values());
            pool.allowCoreThreadTimeOut(true);
            submit(false);
            startFaults();
            race.advance(Duration.ofMinutes(1));
            submit(false);
        });
    }

    @RaceTest(faults = true, preemptions = 1)
    void timersFallingDue(Race race) throws Throwable {
        explore(() -> {
            build(race, Kind.SCHEDULER, Kind.JDK_TYPED_SCHEDULER);
            ScheduledThreadPool scheduler = (ScheduledThreadPool) pool;
            for (int millis : new int[] {1_003, 1_001, 1_002}) {
                Job job = new Job(millis == 1_002);
                job.future = scheduler.schedule(job, millis, MILLISECONDS);
            }
            int[] runs = {0};
            Future<?> periodic = scheduler.scheduleAtFixedRate(() -> runs[0]++, 1, 1, SECONDS);
            startFaults();
            race.advance(Duration.ofSeconds(2));
            race.awaitQuiet();
            race.stopFaults();
            MILLISECONDS.sleep(3_500);
            race.promise("A periodic task goes on", runs[0] == 5 && !periodic.isDone());
        });
    }

    @RaceTest(faults = true, preemptions = 1)
    void aCompletionServiceAndACompletableFuture(Race race) throws Throwable {
        explore(() -> {
            build(race, Kind.SEGMENT, Kind.JDK_TYPED, Kind.SCHEDULER, Kind.JDK_TYPED_SCHEDULER);
            occupy();
            TaskCompletionService<Object> completions = new TaskCompletionService<>(pool);
            Job job = new Job(true);
            job.future = completions.submit(job, "done");
            Job other = new Job(false);
            other.future = pool.submitAsync(Executors.callable(other));
            startFaults();
            go.countDown();
            race.awaitQuiet();
            race.stopFaults();
            pool.shutdown();
            pool.awaitTermination(1, HOURS);
            race.promise("The future is announced", completions.take().equals(job.future));
        });
    }

    // Two tests, because all four endings in one are more than the explorer can try in full.
    @RaceTest(faults = true, preemptions = 1)
    void stoppingInOneStep(Race race) throws Throwable {
        exploreStopping(race, Ending.SHUTDOWN, Ending.SHUTDOWN_NOW);
    }

    @RaceTest(faults = true, preemptions = 1)
    void stoppingAndWaiting(Race race) throws Throwable {
        exploreStopping(race, Ending.CLOSE, Ending.STOP);
    }

    private void exploreStopping(Race race, Ending... endings) throws Throwable {
        explore(() -> {
            build(race, Kind.values());
            Ending ending = endings[race.choose(endings.length)];
            race.given("it ends by " + ending);
            occupy();
            submit(false);
            execute(false);
            if (pool instanceof ScheduledThreadPool scheduler) {
                scheduler.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
                Job far = new Job(false);
                far.future = scheduler.schedule(far, 2, HOURS);
            }
            startFaults();
            race.thread("stopper", () -> attempt(() -> end(ending)));
            race.awaitQuiet();
            go.countDown();
        });
    }

    private void end(Ending ending) {
        switch (ending) {
            case SHUTDOWN -> pool.shutdown();
            case CLOSE -> pool.close();
            case STOP -> pool.stop(Duration.ZERO, Duration.ofSeconds(1));
            case SHUTDOWN_NOW -> {
                for (Runnable unstarted : pool.shutdownNow()) {
                    Runnable task = TaskWrapper.innermost(unstarted);
                    jobs.forEach(job -> job.handedBack |= task.equals(job) || unstarted.equals(job.future));
                }
            }
        }
    }
}
