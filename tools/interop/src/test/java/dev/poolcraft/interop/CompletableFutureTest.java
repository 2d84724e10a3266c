package dev.poolcraft.interop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.poolcraft.Pools;
import dev.poolcraft.ThreadPool;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class CompletableFutureTest {

    @Test
    void chainsRunOnThePoolAndCarryFailures() throws Exception {
        try (ThreadPool pool = ThreadPool.builder()
                .name("chain")
                .threads(3)
                .queueCapacity(Pools.UNBOUNDED)
                .build()) {
            CompletableFuture<Integer> sum = CompletableFuture.completedFuture(0);
            for (int i = 1; i <= 1_000; i++) {
                int term = i;
                sum = sum.thenCombineAsync(CompletableFuture.supplyAsync(() -> term, pool), Integer::sum, pool);
            }
            assertThat(sum.thenApplyAsync(
                                    total -> total + " on "
                                            + Thread.currentThread().getName(),
                                    pool)
                            .get())
                    .startsWith("500500 on chain-");
            assertThatThrownBy(sum.thenApplyAsync(total -> Math.floorDiv(total, 0), pool)::get)
                    .hasCauseInstanceOf(ArithmeticException.class);
        }
    }

    @Test
    void aStageThatThePoolRefusesFailsWithTheReason() {
        ThreadPool pool = Pools.single(1);
        CompletableFuture<String> first = new CompletableFuture<>();
        CompletableFuture<Integer> second = first.thenApplyAsync(String::length, pool);
        pool.close();
        first.complete("late");
        assertThatThrownBy(second::get)
                .cause()
                .isInstanceOf(RejectedExecutionException.class)
                .hasMessageContaining("shut down");
    }
}
