package dev.poolcraft;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.poolcraft.policy.CallerRunsPolicy;
import dev.poolcraft.testkit.RecordingThreadFactory;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DecoratorTest extends PoolFixture {
    private static final ThreadLocal<String> USER = new ThreadLocal<>();

    private static Runnable carryUser(Runnable task) {
        String user = USER.get();
        return () -> {
            USER.set(user);
            try {
                task.run();
            } finally {
                USER.remove();
            }
        };
    }

    private List<ThreadPool> bothKindsWith(UnaryOperator<Runnable> decorator) {
        return Stream.of(small().queueCapacity(9), scheduler())
                .map(builder -> built(builder.decorator(decorator).threadFactory(new RecordingThreadFactory())))
                .toList();
    }

    @Test
    void contextReachesTheWorkerOnEveryPath() throws Exception {
        USER.set("ada");
        List<Callable<String>> ask = List.of(USER::get);
        for (ThreadPool pool : bothKindsWith(DecoratorTest::carryUser)) {
            assertThat(List.of(
                            CompletableFuture.supplyAsync(USER::get, pool).get(),
                            pool.submit(ask.get(0)).get(),
                            pool.invokeAll(ask).get(0).get(),
                            pool.invokeAny(ask)))
                    .containsOnly("ada");
        }
    }

    @Test
    void everyRunOfAPeriodicTaskHasTheContext() throws Exception {
        USER.set("ada");
        BlockingQueue<String> seen = new LinkedBlockingQueue<>();
        built(scheduler().decorator(DecoratorTest::carryUser))
                .scheduleWithFixedDelay(() -> seen.add(USER.get()), 0, 1, MILLISECONDS);
        assertThat(List.of(seen.take(), seen.take())).containsOnly("ada");
    }

    @Test
    void aTaskThatTheCallerRunsLeavesTheCallersContextAlone() {
        USER.set("ada");
        full(small().decorator(DecoratorTest::carryUser).rejectionPolicy(new CallerRunsPolicy()))
                .execute(NOTHING);
        assertThat(USER.get()).isEqualTo("ada");
    }

    @Test
    void whatADecoratorThrowsReachesTheSubmitter() {
        for (ThreadPool pool : bothKindsWith(task -> {
            throw failure;
        })) {
            assertThatThrownBy(() -> pool.submit(NOTHING)).isSameAs(failure);
            assertThat(pool.getTaskCount()).isZero();
        }
    }

    @Test
    void aFutureEndsEvenIfItsDecorationThrowsOrSkipsIt() throws Exception {
        for (Runnable instead : List.of(failing, NOTHING)) {
            for (ThreadPool pool : bothKindsWith(task -> instead)) {
                assertThatThrownBy(pool.submit(() -> 1)::get)
                        .isInstanceOfAny(CancellationException.class, ExecutionException.class);
                assertThat(pool.invokeAll(List.of(() -> 1)).get(0).isCancelled())
                        .isTrue();
                Future<?> runnable = pool.submit(NOTHING);
                pool.close();
                assertThat(runnable.isCancelled()).isTrue();
                assertThat(pool.stats().dropped()).isEqualTo(3);
            }
        }
    }

    @Test
    void drainingIntoASinkThatFillsUpLosesNoTask() {
        ThreadPool pool = full(small().queueCapacity(3).decorator(DecoratorTest::carryUser));
        BlockingQueue<Runnable> sink = new LinkedBlockingQueue<>(1);
        assertThatThrownBy(() -> pool.getQueue().drainTo(sink)).isInstanceOf(IllegalStateException.class);
        assertThat(sink).containsExactly(NOTHING);
        assertThat(pool.getQueue()).containsExactly(NOTHING, NOTHING);
    }
}
