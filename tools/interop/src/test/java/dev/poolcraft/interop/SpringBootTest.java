package dev.poolcraft.interop;

import static java.util.concurrent.TimeUnit.DAYS;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.MoreCollectors;
import dev.poolcraft.ScheduledThreadPool;
import dev.poolcraft.ThreadPool;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.Banner;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.io.DefaultResourceLoader;
import org.springframework.scheduling.annotation.Async;
import org.springframework.scheduling.annotation.Scheduled;

/** A Spring Boot application whose pools are set up by the recipe in the manual. */
@Timeout(180)
class SpringBootTest {

    @EnableAutoConfiguration
    public static class Shop {
        private final BlockingQueue<Thread> ticks = new LinkedBlockingQueue<>();

        @Async
        public CompletableFuture<Thread> order() {
            return CompletableFuture.completedFuture(Thread.currentThread());
        }

        @Scheduled(fixedDelay = 10)
        public void tick() {
            ticks.add(Thread.currentThread());
        }

        @Scheduled(initialDelay = 1, timeUnit = DAYS)
        public void tomorrow() {
            ticks.clear();
        }

        public Thread nextTick() throws InterruptedException {
            return ticks.take();
        }
    }

    @Test
    void runsAsyncAndScheduledMethodsAndStopsWithTimersPending(@TempDir Path folder) throws Exception {
        Example recipe =
                Example.on("library.md").stream().filter(Example::isClass).collect(MoreCollectors.onlyElement());
        try (URLClassLoader loader = recipe.compileInto(folder)) {
            ConfigurableApplicationContext application = new SpringApplicationBuilder(
                            new DefaultResourceLoader(loader), loader.loadClass("PoolConfiguration"), Shop.class)
                    .bannerMode(Banner.Mode.OFF)
                    .properties("logging.level.root=warn")
                    .run();
            List<ThreadPool> pools =
                    List.copyOf(application.getBeansOfType(ThreadPool.class).values());
            Future<?> unknownToSpring;
            try (application) {
                Shop shop = application.getBean(Shop.class);
                assertThat(shop.order().get().getName()).isEqualTo("async-1");
                assertThat(List.of(shop.nextTick(), shop.nextTick()))
                        .allMatch(thread -> thread.getName().startsWith("timers-"));
                assertThat(application
                                .getBean(MeterRegistry.class)
                                .get("executor.pool.size")
                                .meters())
                        .as("Actuator binds the recipe's meters, and adds none of its own")
                        .map(Meter::getId)
                        .map(id -> id.getTag("name"))
                        .containsExactly("async");
                unknownToSpring = application.getBean(ScheduledThreadPool.class).schedule(() -> {}, 1, DAYS);
            }
            assertThat(pools).hasSize(2).allMatch(ThreadPool::isTerminated);
            assertThat(unknownToSpring.isCancelled()).isTrue();
        }
    }
}
