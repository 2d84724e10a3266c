package dev.poolcraft.interop;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import com.alibaba.ttl.TransmittableThreadLocal;
import com.alibaba.ttl.TtlRunnable;
import dev.poolcraft.Failure;
import dev.poolcraft.ScheduledThreadPool;
import dev.poolcraft.ThreadPool;
import dev.poolcraft.ThreadPoolBuilder;
import dev.poolcraft.jdk.PoolcraftExecutor;
import dev.poolcraft.jdk.PoolcraftScheduler;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.function.ThrowingConsumer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The POM runs this tag in a JVM of its own, under TransmittableThreadLocal's agent. */
@Tag("agent")
@Timeout(120)
class AgentTest {
    private final TransmittableThreadLocal<String> tenant = new TransmittableThreadLocal<>();

    private static ThreadPoolBuilder small() {
        return ThreadPool.builder().threads(1).queueCapacity(2);
    }

    static List<ExecutorService> poolsThatCarryTheContext() {
        return List.of(
                Executors.newFixedThreadPool(1),
                Executors.newScheduledThreadPool(1),
                new PoolcraftExecutor(1, 1, 0, HOURS, new LinkedBlockingQueue<>()),
                new PoolcraftExecutor(small().timing()),
                new PoolcraftScheduler(1),
                small().decorator(TtlRunnable::get).build(),
                ScheduledThreadPool.builder()
                        .threads(1)
                        .decorator(TtlRunnable::get)
                        .build());
    }

    @ParameterizedTest
    @MethodSource("poolsThatCarryTheContext")
    void everyWayInCarriesTheContext(ExecutorService pool) throws Throwable {
        assertThat(waysThatLoseTheContext(pool)).isEmpty();
    }

    @Test
    void aNativePoolWithNoDecoratorLosesIt() throws Throwable {
        assertThat(waysThatLoseTheContext(small().build())).contains("execute", "submit callable");
    }

    @Test
    void theAgentsWrapperHidesNoTaskFromTheExecutor() throws Exception {
        PoolcraftExecutor pool = new PoolcraftExecutor(small());
        starve(pool);
        Runnable task = () -> {};
        pool.execute(task);
        assertThat(pool.remove(task)).isTrue();
        pool.submit(task).cancel(false); // The queue is now full, until the pool purges this future.
        assertThatFuturesAreRemovedAndEnded(pool);
    }

    @Test
    void theAgentsWrapperHidesNoTaskFromTheScheduler() throws Exception {
        PoolcraftScheduler pool = new PoolcraftScheduler(1);
        starve(pool);
        assertThatFuturesAreRemovedAndEnded(pool);
    }

    private List<String> waysThatLoseTheContext(ExecutorService pool) throws Throwable {
        try {
            // The thread starts in a context of its own, which it might inherit and then show to every task.
            tenant.set("the thread's creator");
            pool.submit(() -> {}).get();
            List<String> lost = new ArrayList<>();
            for (var way : waysInto(pool).entrySet()) {
                tenant.set(way.getKey());
                CompletableFuture<String> seen = new CompletableFuture<>();
                way.getValue().accept(() -> seen.complete(tenant.get()));
                if (!way.getKey().equals(seen.get())) {
                    lost.add(way.getKey());
                }
            }
            return lost;
        } finally {
            pool.shutdownNow();
        }
    }

    private static Map<String, ThrowingConsumer<Runnable>> waysInto(ExecutorService pool) {
        Map<String, ThrowingConsumer<Runnable>> ways = new LinkedHashMap<>();
        ways.put("execute", pool::execute);
        ways.put("submit runnable", pool::submit);
        ways.put("submit with result", task -> pool.submit(task, 1));
        ways.put("submit callable", task -> pool.submit(Executors.callable(task)));
        ways.put("invokeAll", task -> pool.invokeAll(List.of(Executors.callable(task))));
        ways.put("invokeAny", task -> pool.invokeAny(List.of(Executors.callable(task))));
        ways.put("runAsync", task -> CompletableFuture.runAsync(task, pool));
        if (inside(pool) instanceof ThreadPool ours) {
            ways.put("submitAsync", task -> ours.submitAsync(Executors.callable(task)));
        }
        if (pool instanceof ScheduledExecutorService timers) {
            ways.put("schedule runnable", task -> timers.schedule(task, 1, MILLISECONDS));
            ways.put("schedule callable", task -> timers.schedule(Executors.callable(task), 1, MILLISECONDS));
            ways.put("fixed rate", task -> timers.scheduleAtFixedRate(task, 0, 1, HOURS));
            ways.put("fixed delay", task -> timers.scheduleWithFixedDelay(task, 0, 1, HOURS));
        }
        return ways;
    }

    private static ExecutorService inside(ExecutorService pool) {
        if (pool instanceof PoolcraftScheduler scheduler) {
            return scheduler.poolcraft();
        }
        return pool instanceof PoolcraftExecutor executor ? executor.poolcraft() : pool;
    }

    /** Has the only thread wait for a queued child, and checks that the pool sees it. */
    private static void starve(ThreadPoolExecutor pool) throws InterruptedException {
        BlockingQueue<Failure> heard = new LinkedBlockingQueue<>();
        ((ThreadPool) inside(pool)).setFailureListener(heard::add);
        pool.submit(() -> pool.submit(() -> 1).get());
        assertThat(heard.take().kind()).isEqualTo(Failure.Kind.STARVED);
    }

    private static void assertThatFuturesAreRemovedAndEnded(ThreadPoolExecutor starved) {
        assertThat(starved.remove((Runnable) starved.submit(() -> 1))).isTrue();
        ThreadPool inside = (ThreadPool) inside(starved);
        Future<?> queued = inside.submitAsync(() -> 1);
        inside.stop(Duration.ZERO, Duration.ofHours(1));
        assertThat(queued).isCancelled();
        starved.setRejectedExecutionHandler(new ThreadPoolExecutor.DiscardPolicy());
        assertThat(starved.submit(() -> 1)).isCancelled();
    }
}
