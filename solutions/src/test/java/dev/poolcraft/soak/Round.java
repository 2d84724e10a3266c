package dev.poolcraft.soak;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.Failure;
import dev.poolcraft.HookedPools;
import dev.poolcraft.PoolBuilder;
import dev.poolcraft.PoolStats;
import dev.poolcraft.ScheduledThreadPool;
import dev.poolcraft.SchedulerBuilder;
import dev.poolcraft.ThreadPool;
import dev.poolcraft.ThreadPoolBuilder;
import dev.poolcraft.queue.ResizableQueue;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** The life of one pool, under three threads that submit to it and interfere with it, and the audit afterwards. */
final class Round {
    private static final int SUBMITTERS = 3;
    private static final Duration TIME_LIMIT = Duration.ofSeconds(20);

    private final SplittableRandom random;
    private final ThreadPool pool;
    private final Queue<Failure> heard = new ConcurrentLinkedQueue<>();
    private final Queue<Throwable> unexpected = new ConcurrentLinkedQueue<>();
    private final List<Thread> workers = new CopyOnWriteArrayList<>();
    private final List<Runnable> handedBack = new ArrayList<>();
    private final AtomicInteger submitted = new AtomicInteger();
    private volatile boolean factoryBroken;

    Round(Setup setup, SplittableRandom random) {
        this.random = random;
        PoolBuilder<?> builder = setup.builder()
                .name("soak")
                .keepAlive(Duration.ofNanos(random.nextInt(1, 2_000_000)))
                .threadFactory(this::newWorker)
                .failureListener(this::hear);
        if (random.nextInt(4) == 0) {
            builder.timing().decorator(task -> task);
        }
        this.pool = withHooksThatThrow(builder);
    }

    private ThreadPool withHooksThatThrow(PoolBuilder<?> builder) {
        AtomicInteger calls = new AtomicInteger();
        int period = random.nextInt(500, 5_000);
        Runnable hook = () -> {
            if (calls.incrementAndGet() % period == 0) {
                throw new Job.PlannedFailure();
            }
        };
        boolean jdkTyped = random.nextInt(3) == 0;
        if (builder instanceof SchedulerBuilder scheduler) {
            return HookedPools.scheduler(
                    hook, random.nextBoolean() ? scheduler.dropTimersAtShutdown() : scheduler, jdkTyped);
        }
        return HookedPools.pool(hook, (ThreadPoolBuilder) builder, jdkTyped);
    }

    private void hear(Failure failure) {
        if (failure.kind() != Failure.Kind.NO_THREAD) {
            heard.add(failure);
        }
    }

    private Thread newWorker(Runnable body) {
        if (factoryBroken) {
            throw new Job.PlannedFailure();
        }
        Thread worker = newThread(body);
        workers.add(worker);
        return worker;
    }

    private Thread newThread(Runnable body) {
        Thread thread = new Thread(body, "soak-thread");
        thread.setDaemon(true);
        thread.setUncaughtExceptionHandler((dying, thrown) -> {
            if (!(thrown instanceof Job.PlannedFailure)) {
                unexpected.add(thrown);
            }
        });
        return thread;
    }

    /** Plays the round, and returns the fate of each task. */
    List<Fate> play(int tasksEach) throws InterruptedException {
        int endAt = SUBMITTERS * tasksEach - random.nextInt(tasksEach / 4);
        List<Job> jobs = new ArrayList<>();
        List<Thread> submitters = new ArrayList<>();
        for (int i = 0; i < SUBMITTERS; i++) {
            SplittableRandom choices = random.split();
            List<Job> own =
                    Stream.generate(() -> new Job(choices)).limit(tasksEach).toList();
            jobs.addAll(own);
            submitters.add(newThread(() -> submitAll(own, choices, endAt)));
        }
        submitters.forEach(Thread::start);
        awaitEnd(submitters, "Submitters");
        // Not awaitTermination, which would try to start a worker: stranded tasks must get one unprompted.
        CountDownLatch terminated = new CountDownLatch(1);
        pool.onTermination(terminated::countDown);
        factoryBroken = false;
        if (!terminated.await(TIME_LIMIT.toSeconds(), SECONDS)) {
            throw new AssertionError("The pool did not terminate: " + pool.dump());
        }
        awaitEnd(workers, "Workers");
        assertThat(unexpected).isEmpty();
        return audit(jobs);
    }

    private void awaitEnd(List<Thread> threads, String who) throws InterruptedException {
        for (Thread thread : threads) {
            thread.join(TIME_LIMIT.toMillis());
            if (thread.isAlive()) {
                throw new AssertionError(
                        who + " did not end: " + Arrays.toString(thread.getStackTrace()) + "\n" + pool.dump());
            }
        }
    }

    private void submitAll(List<Job> jobs, SplittableRandom choices, int endAt) {
        for (int i = 0; i < jobs.size(); i++) {
            submit(jobs.get(i), choices);
            if (choices.nextInt(16) == 0) {
                interfere(jobs.get(Math.max(0, i - choices.nextInt(20))), choices);
            }
            if (submitted.incrementAndGet() == endAt) {
                end(choices);
            }
        }
    }

    private void submit(Job job, SplittableRandom choices) {
        try {
            if (pool instanceof ScheduledThreadPool scheduler) {
                job.future = scheduler.schedule(job, choices.nextInt(500), MICROSECONDS);
            } else if (choices.nextBoolean()) {
                job.future = pool.submit(job);
            } else {
                pool.execute(job);
            }
        } catch (RejectedExecutionException refused) {
            job.fates.add(Fate.REFUSED);
        } catch (Job.PlannedFailure ranOnThisThread) {
            job.failuresHeard++;
        }
        Thread.interrupted();
    }

    private void interfere(Job recent, SplittableRandom choices) {
        switch (choices.nextInt(64)) {
            case 0 -> {
                int maximum = choices.nextInt(1, 7);
                pool.resize(choices.nextInt(maximum + 1), maximum);
            }
            case 1 -> pool.allowCoreThreadTimeOut(choices.nextBoolean());
            case 2 -> pool.purge();
            case 3, 4 -> factoryBroken = choices.nextInt(8) == 0;
            case 5 -> workers.forEach(Thread::interrupt);
            case 6 -> Thread.currentThread().interrupt();
            case 7 -> {
                if (pool.getQueue() instanceof ResizableQueue) {
                    pool.setQueueCapacity(choices.nextInt(1, 2_000));
                }
            }
            case 8, 9, 10, 11 -> {
                if (pool.remove(recent.queuedAs())) {
                    recent.fates.add(Fate.REMOVED);
                }
            }
            default -> recent.cancelled |= recent.future != null && recent.future.cancel(choices.nextBoolean());
        }
    }

    private void end(SplittableRandom choices) {
        switch (choices.nextInt(4)) {
            case 0 -> handedBack.addAll(pool.shutdownNow());
            case 1 -> {
                Thread.interrupted(); // Or it would not wait, and would log busy threads as stuck.
                pool.stop(Duration.ofNanos(choices.nextInt(1_000_000)), TIME_LIMIT);
            }
            default -> pool.shutdown();
        }
    }

    private List<Fate> audit(List<Job> jobs) {
        IdentityHashMap<Runnable, Job> byQueued = new IdentityHashMap<>(jobs.size());
        jobs.forEach(job -> byQueued.put(job.queuedAs(), job));
        handedBack.forEach(task -> byQueued.get(task).fates.add(Fate.HANDED_BACK));
        long drops = 0;
        for (Failure failure : heard) {
            Job job = requireNonNull(byQueued.get(failure.task()), () -> "Told of a task that was refused: " + failure);
            if (failure.kind() == Failure.Kind.DROPPED) {
                job.fates.add(Fate.DROPPED);
                drops++;
            } else {
                job.failuresHeard++;
            }
        }
        assertThat(pool.stats())
                .returns(drops, PoolStats::dropped)
                .returns(heard.size() - drops, PoolStats::failed)
                .returns(0, PoolStats::queued);
        return jobs.stream().map(Job::audit).toList();
    }
}
