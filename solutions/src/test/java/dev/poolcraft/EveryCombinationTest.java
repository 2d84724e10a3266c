package dev.poolcraft;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Sets;
import dev.poolcraft.policy.AbortPolicy;
import dev.poolcraft.policy.BlockPolicy;
import dev.poolcraft.policy.CallerRunsPolicy;
import dev.poolcraft.policy.DiscardOldestPolicy;
import dev.poolcraft.policy.DiscardPolicy;
import dev.poolcraft.testkit.RecordingThreadFactory;
import dev.poolcraft.testkit.TimeLimit;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** One contract over every preset, way in and set of options, so that no promise holds on one path alone. */
class EveryCombinationTest extends PoolFixture {
    private static final int TASKS = 9;

    enum Preset {
        SINGLE(1),
        FIXED(3),
        CACHED(3),
        THREADS_FIRST(3),
        CONSTRUCTED(3),
        SINGLE_SCHEDULED(1),
        SCHEDULED(3);

        final int mostThreads;

        Preset(int mostThreads) {
            this.mostThreads = mostThreads;
        }

        boolean schedules() {
            return this == SINGLE_SCHEDULED || this == SCHEDULED;
        }
    }

    enum Way {
        EXECUTE,
        SUBMIT,
        SUBMIT_ASYNC,
        TRY_EXECUTE,
        TIMED_TRY_EXECUTE,
        BLOCK,
        CALLER_RUNS,
        DISCARD,
        DISCARD_OLDEST,
        TIMER
    }

    enum Option {
        TIMING,
        DECORATOR,
        PRIORITIES,
        CORE_TIME_OUT,
        TRACING,
        WATCHDOG
    }

    static Stream<Arguments> presetsAndWays() {
        return Stream.of(Preset.values())
                .flatMap(preset -> Stream.of(Way.values())
                        .filter(way -> way != Way.TIMER || preset.schedules())
                        .filter(way -> way != Way.CALLER_RUNS || preset.mostThreads > 1)
                        .map(way -> Arguments.of(preset, way)));
    }

    @ParameterizedTest
    @MethodSource("presetsAndWays")
    @TimeLimit(seconds = 120)
    void eachTaskHasOneFateAndEachFailureIsHeard(Preset preset, Way way) throws Exception {
        for (Set<Option> options : Sets.powerSet(EnumSet.allOf(Option.class))) {
            boolean canHavePriorities = !preset.schedules()
                    && preset != Preset.CACHED
                    && preset != Preset.CONSTRUCTED
                    && way != Way.DISCARD_OLDEST;
            if (canHavePriorities || !options.contains(Option.PRIORITIES)) {
                new Trial(preset, way, options).check();
            }
        }
    }

    private static final class Trial {
        private final Preset preset;
        private final Way way;
        private final Set<Option> options;
        private final Thread submitter = Thread.currentThread();
        private final Queue<Failure> heard = new ConcurrentLinkedQueue<>();
        private final Queue<Integer> started = new ConcurrentLinkedQueue<>();
        private final List<Future<?>> futures = new ArrayList<>();
        private final AtomicInteger inside = new AtomicInteger();
        private final AtomicInteger mostInside = new AtomicInteger();
        private final AtomicInteger onWorkers = new AtomicInteger();
        private final AtomicInteger decorated = new AtomicInteger();

        Trial(Preset preset, Way way, Set<Option> options) {
            this.preset = preset;
            this.way = way;
            this.options = options;
        }

        private ThreadPool build() {
            if (preset.schedules()) {
                SchedulerBuilder builder = ScheduledThreadPool.builder().threads(preset.mostThreads);
                return common(builder).build();
            }
            ThreadPoolBuilder builder = switch (preset) {
                case CACHED -> ThreadPool.builder().threads(0, 3).queueCapacity(0);
                case THREADS_FIRST ->
                    ThreadPool.builder().threads(1, 3).queueCapacity(2).growth(Growth.THREADS_FIRST);
                case CONSTRUCTED -> ThreadPoolBuilder.classic(1, 3, 1, HOURS, new LinkedBlockingQueue<>(2));
                default -> ThreadPool.builder().threads(preset.mostThreads).queueCapacity(2);
            };
            if (options.contains(Option.PRIORITIES)) {
                builder.priorities();
            }
            if (options.contains(Option.WATCHDOG)) {
                builder.maxQueueWait(LONG);
            }
            return common(builder).build();
        }

        private <B extends PoolBuilder<B>> B common(B builder) {
            for (Option option : options) {
                switch (option) {
                    case TIMING -> builder.timing();
                    case DECORATOR ->
                        builder.decorator(task -> () -> {
                            decorated.incrementAndGet();
                            task.run();
                        });
                    case CORE_TIME_OUT -> builder.coreThreadsTimeOut().keepAlive(Duration.ofNanos(1));
                    case TRACING -> builder.traceSubmissions();
                    case WATCHDOG -> builder.alertAfterRunning(LONG).alertAfterWaiting(LONG);
                    case PRIORITIES -> {}
                }
            }
            if (preset.mostThreads == 1) {
                builder.single();
            }
            return builder.failureListener(heard::add)
                    .rejectionPolicy(
                            switch (way) {
                                case BLOCK -> new BlockPolicy(LONG);
                                case CALLER_RUNS -> new CallerRunsPolicy();
                                case DISCARD -> new DiscardPolicy();
                                case DISCARD_OLDEST -> new DiscardOldestPolicy();
                                default -> new AbortPolicy();
                            })
                    .threadFactory(new RecordingThreadFactory());
        }

        private void run(int number) {
            mostInside.accumulateAndGet(inside.incrementAndGet(), Math::max);
            started.add(number);
            onWorkers.addAndGet(Thread.currentThread().equals(submitter) ? 0 : 1);
            inside.decrementAndGet();
            if (throwsAt(number)) {
                throw new IllegalStateException("task " + number);
            }
        }

        private static boolean throwsAt(int number) {
            return number % 4 == 1;
        }

        private boolean offer(ThreadPool pool, Runnable task) throws InterruptedException {
            try {
                switch (way) {
                    case EXECUTE, BLOCK -> pool.execute(task);
                    case TRY_EXECUTE -> {
                        return pool.tryExecute(task);
                    }
                    case TIMED_TRY_EXECUTE -> {
                        return pool.tryExecute(task, 1, HOURS);
                    }
                    case SUBMIT_ASYNC -> futures.add(pool.submitAsync(Executors.callable(task)));
                    case TIMER -> futures.add(((ScheduledThreadPool) pool).schedule(task, 200, MICROSECONDS));
                    default -> futures.add(pool.submit(task));
                }
                return true;
            } catch (RejectedExecutionException refused) {
                return false;
            }
        }

        void check() throws InterruptedException {
            ThreadPool pool = build();
            int refused = 0;
            for (int i = 0; i < TASKS; i++) {
                int number = i;
                refused += offer(pool, () -> run(number)) ? 0 : 1;
            }
            pool.close();

            PoolStats stats = pool.stats();
            assertThat(started).as("with %s, no task runs twice", options).doesNotHaveDuplicates();
            assertThat(started.size() + refused + stats.dropped())
                    .as("with %s, the fates", options)
                    .isEqualTo(TASKS);
            assertThat(futures).as("with %s, every future ends", options).allMatch(Future::isDone);
            assertThat(heard.size())
                    .as("with %s, the reports in %s", options, heard)
                    .isEqualTo(stats.dropped()
                            + started.stream().filter(Trial::throwsAt).count());
            assertThat(mostInside.get())
                    .as("with %s, tasks at once", options)
                    .isLessThanOrEqualTo(preset.mostThreads + (way == Way.CALLER_RUNS ? 1 : 0));
            if (options.contains(Option.DECORATOR)) {
                assertThat(decorated).as("with %s, decorated tasks", options).hasValue(onWorkers.get());
            }
            if (preset.mostThreads == 1) {
                assertThat(List.copyOf(started))
                        .as("with %s, the order", options)
                        .isSorted();
            }
            if (preset.schedules()
                    || EnumSet.of(Way.BLOCK, Way.TIMED_TRY_EXECUTE, Way.CALLER_RUNS)
                            .contains(way)) {
                assertThat(started)
                        .as("with %s, nothing is turned away", options)
                        .hasSize(TASKS);
            }
        }
    }
}
