package dev.poolcraft.interop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.poolcraft.Growth;
import dev.poolcraft.PoolStats;
import dev.poolcraft.StopReport;
import dev.poolcraft.ThreadPool;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class HttpServerTest {

    @Test
    void shedsOverloadAndAnswersEveryAcceptedRequestWhileItStops() throws Exception {
        ThreadPool pool = ThreadPool.builder()
                .threads(1, 4)
                .growth(Growth.THREADS_FIRST)
                .queueCapacity(6)
                .build();
        CompletableFuture<String> slowDatabase = new CompletableFuture<>();
        Semaphore shed = new Semaphore(0);
        try (Loopback server = new Loopback(pool, slowDatabase::join)) {
            List<CompletableFuture<String>> answers = Stream.generate(server::request)
                    .limit(40)
                    .map(answer -> answer.exceptionally(connectionClosed -> {
                        shed.release();
                        return "shed";
                    }))
                    .toList();
            shed.acquire(30);
            assertThat(pool.stats())
                    .returns(4, PoolStats::threads)
                    .returns(6, PoolStats::queued)
                    .returns(30L, PoolStats::rejected);

            pool.shutdown();
            assertThatThrownBy(server.request()::get).hasCauseInstanceOf(IOException.class);
            slowDatabase.complete("served");
            assertThat(pool.stop(Duration.ofMinutes(2))).isEqualTo(new StopReport(true, List.of(), List.of()));
            assertThat(answers.stream().map(CompletableFuture::join).filter("served"::equals))
                    .hasSize(10);
        } finally {
            slowDatabase.complete("too late");
            pool.shutdownNow();
        }
    }
}
