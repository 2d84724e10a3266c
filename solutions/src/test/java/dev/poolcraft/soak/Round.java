package dev.poolcraft.soak;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.Failure;
import dev.poolcraft.PoolBuilder;
import dev.poolcraft.PoolStats;
import dev.poolcraft.ScheduledThreadPool;
import dev.poolcraft.SchedulerBuilder;
import dev.poolcraft.ThreadPool;
import dev.poolcraft.ThreadPoolBuilder;
import dev.poolcraft.jdk.PoolcraftExecutor;
import dev.poolcraft.jdk.PoolcraftScheduler;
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

/** The life of one pool, under three threads that submit to it and meddle with it, and the audit afterwards. */
final class Round {
    private static final int SUBMITTERS = 3;
    private static final Duration PATIENCE = Duration.ofSeconds(20);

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
                throw new Job.Sabotage();
            }
        };
        // The pool inside a JDK-typed class sends each submission, removal and shutdown through that class.
        boolean jdkTyped = random.nextInt(3) == 0;
        if (builder instanceof SchedulerBuilder scheduler) {
            return schedulerWith(hook, random.nextBoolean() ? scheduler.dropTimersAtShutdown() : scheduler, jdkTyped);
        }
        return poolWith(hook, (ThreadPoolBuilder) builder, jdkTyped);
    }

    private static ThreadPool schedulerWith(Runnable hook, SchedulerBuilder builder, boolean jdkTyped) {
        if (jdkTyped) {
            return new PoolcraftScheduler(builder) {
                @Override
                protected void beforeExecute(Thread thread, Runnable task) {
                    hook.run();
                }
            }.poolcraft();
        }
        return new ScheduledThreadPool(builder) {
            @Override
            protected void beforeExecute(Thread thread, Runnable task) {
                hook.run();
            }
        };
    }

    private static ThreadPool poolWith(Runnable hook, ThreadPoolBuilder builder, boolean jdkTyped) {
        if (jdkTyped) {
            return new PoolcraftExecutor(builder) {
                @Override
                protected void beforeExecute(Thread thread, Runnable task) {
                    hook.run();
                }

                @Override
                protected void afterExecute(Runnable task, Throwable failure) {
                    hook.run();
                }
            }.poolcraft();
        }
        return new ThreadPool(builder) {
            @Override
            protected void beforeExecute(Thread thread, Runnable task) {
                hook.run();
            }

            @Override
            protected void afterExecute(Runnable task, Throwable failure) {
                hook.run();
            }
        };
    }

    private void hear(Failure failure) {
        if (failure.kind() != Failure.Kind.NO_THREAD) {
            heard.add(failure);
        }
    }

    private Thread newWorker(Runnable body) {
        if (factoryBroken) {
            throw new Job.Sabotage();
        }
        Thread worker = newThread(body);
        workers.add(worker);
        return worker;
    }

    private Thread newThread(Runnable body) {
        Thread thread = new Thread(body, "soak-thread");
        thread.setDaemon(true);
        thread.setUncaughtExceptionHandler((dying, thrown) -> {
            if (!(thrown instanceof Job.Sabotage)) {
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
            SplittableRandom dice = random.split();
            List<Job> own =
                    Stream.generate(() -> new Job(dice)).limit(tasksEach).toList();
            jobs.addAll(own);
            submitters.add(newThread(() -> submitAll(own, dice, endAt)));
        }
        submitters.forEach(Thread::start);
        awaitEnd(submitters, "Submitters");
        // Not awaitTermination, which would try to start a worker: stranded tasks must get one unprompted.
        CountDownLatch terminated = new CountDownLatch(1);
        pool.onTermination(terminated::countDown);
        factoryBroken = false;
        if (!terminated.await(PATIENCE.toSeconds(), SECONDS)) {
            throw new AssertionError("The pool did not terminate: " + pool.dump());
        }
        awaitEnd(workers, "Workers");
        assertThat(unexpected).isEmpty();
        return audit(jobs);
    }

    private void awaitEnd(List<Thread> threads, String who) throws InterruptedException {
        for (Thread thread : threads) {
            thread.join(PATIENCE.toMillis());
            if (thread.isAlive()) {
                throw new AssertionError(
                        who + " did not end: " + Arrays.toString(thread.getStackTrace()) + "\n" + pool.dump());
            }
        }
    }

    private void submitAll(List<Job> jobs, SplittableRandom dice, int endAt) {
        for (int i = 0; i < jobs.size(); i++) {
            submit(jobs.get(i), dice);
            if (dice.nextInt(16) == 0) {
                meddle(jobs.get(Math.max(0, i - dice.nextInt(20))), dice);
            }
            if (submitted.incrementAndGet() == endAt) {
                end(dice);
            }
        }
    }

    private void submit(Job job, SplittableRandom dice) {
        try {
            if (pool instanceof ScheduledThreadPool scheduler) {
                job.future = scheduler.schedule(job, dice.nextInt(500), MICROSECONDS);
            } else if (dice.nextBoolean()) {
                job.future = pool.submit(job);
            } else {
                pool.execute(job);
            }
        } catch (RejectedExecutionException refused) {
            job.fates.add(Fate.REFUSED);
        } catch (Job.Sabotage ranOnThisThread) {
            job.failuresHeard++;
        }
        Thread.interrupted();
    }

    private void meddle(Job recent, SplittableRandom dice) {
        switch (dice.nextInt(64)) {
            case 0 -> {
                int maximum = dice.nextInt(1, 7);
                pool.resize(dice.nextInt(maximum + 1), maximum);
            }
            case 1 -> pool.allowCoreThreadTimeOut(dice.nextBoolean());
            case 2 -> pool.purge();
            case 3, 4 -> factoryBroken = dice.nextInt(8) == 0;
            case 5 -> workers.forEach(Thread::interrupt);
            case 6 -> Thread.currentThread().interrupt();
            case 7 -> {
                if (pool.getQueue() instanceof ResizableQueue) {
                    pool.setQueueCapacity(dice.nextInt(1, 2_000));
                }
            }
            case 8, 9, 10, 11 -> {
                if (pool.remove(recent.queuedAs())) {
                    recent.fates.add(Fate.REMOVED);
                }
            }
            default -> recent.cancelled |= recent.future != null && recent.future.cancel(dice.nextBoolean());
        }
    }

    private void end(SplittableRandom dice) {
        switch (dice.nextInt(4)) {
            case 0 -> handedBack.addAll(pool.shutdownNow());
            case 1 -> {
                Thread.interrupted(); // Or it would not wait, and would log busy threads as stuck.
                pool.stop(Duration.ofNanos(dice.nextInt(1_000_000)), PATIENCE);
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
