package dev.poolcraft.interop;

import static java.util.concurrent.TimeUnit.DAYS;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.MoreCollectors;
import dev.poolcraft.ScheduledThreadPool;
import dev.poolcraft.ThreadPool;
import dev.poolcraft.worker.Worker;
import io.micrometer.core.instrument.MeterRegistry;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.Banner;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.io.DefaultResourceLoader;
import org.springframework.core.task.AsyncTaskExecutor;
import org.springframework.scheduling.TaskScheduler;
import org.springframework.scheduling.annotation.EnableAsync;
import org.springframework.scheduling.annotation.EnableScheduling;

/** One suite, run on Spring Boot's default pools and on the recipe in the manual. */
@Timeout(180)
class SpringBootTest {
    @TempDir
    static Path folder;

    private static Class<?> recipeAmong(List<Example> examples) throws Exception {
        Example recipe = examples.stream().filter(Example::isClass).collect(MoreCollectors.onlyElement());
        return recipe.compileInto(Files.createTempDirectory(folder, "recipe")).loadClass("PoolConfiguration");
    }

    private static SpringApplicationBuilder shopWith(Class<?> pools) {
        return new SpringApplicationBuilder(new DefaultResourceLoader(pools.getClassLoader()), pools, Shop.class)
                .web(WebApplicationType.NONE)
                .bannerMode(Banner.Mode.OFF)
                .properties("logging.level.root=error", "server.address=" + Loopback.HOST, "server.port=0")
                // Otherwise Boot turns Tomcat's MBeans off for the whole JVM, and another test reads them.
                .properties("server.tomcat.mbeanregistry.enabled=true");
    }

    abstract static class Suite {
        private final Class<?> pools;
        private final String threadPrefix;
        private final Class<?> classThatRunsTasks;

        Suite(Class<?> pools, String threadPrefix, Class<?> classThatRunsTasks) {
            this.pools = pools;
            this.threadPrefix = threadPrefix;
            this.classThatRunsTasks = classThatRunsTasks;
        }

        @Test
        void everyKindOfTaskRunsOnAPoolInsideTheDecoratorAndActuatorSeesThePools() throws Exception {
            try (var application = shopWith(pools)
                    .sources(Shop.Marking.class)
                    .web(WebApplicationType.SERVLET)
                    .run()) {
                int port = application.getEnvironment().getRequiredProperty("local.server.port", Integer.class);
                List<CompletableFuture<String>> pages =
                        Stream.generate(() -> Loopback.request(port)).limit(200).toList();
                assertThat(pages.stream().map(CompletableFuture::join).distinct())
                        .hasSize(8)
                        .allMatch(where -> where.startsWith("decorated " + threadPrefix));

                Shop shop = application.getBean(Shop.class);
                assertThat(shop.async(Shop::whereAmI).get()).startsWith("decorated " + threadPrefix);
                assertThat(shop.nextTick()).isEqualTo("decorated scheduling-1");
                for (boolean scheduled : List.of(false, true)) {
                    assertThat(start(application, scheduled, () -> new Throwable().getStackTrace())
                                    .get())
                            .anyMatch(call -> call.getClassName().equals(classThatRunsTasks.getName()));
                }
                assertThat(application
                                .getBean(MeterRegistry.class)
                                .get("executor.pool.size")
                                .gauges())
                        .map(gauge -> gauge.value())
                        .containsExactlyInAnyOrder(8.0, 1.0);
            }
        }

        @ParameterizedTest
        @ValueSource(booleans = {false, true})
        void aRunningTaskEndsBeforeAnyBeanIsClosed(boolean scheduled) throws Exception {
            var application = shopWith(pools).run();
            Shop.Database database = application.getBean(Shop.Database.class);
            Thread closer = new Thread(application::close);
            Future<Boolean> metAClosedBean = start(application, scheduled, () -> {
                closer.start();
                while (!database.closed && !waitsForLifecycleBeans(closer)) {
                    Thread.onSpinWait();
                }
                return database.closed;
            });
            assertThat(metAClosedBean.get()).isFalse();
            closer.join();
            assertThat(database.closed).isTrue();
        }

        @Test
        void stuckTasksHoldUpTheShutdownOnlyForItsTimeOutAndQueuedOnesAreCancelled() throws Exception {
            Semaphore started = new Semaphore(0);
            Semaphore never = new Semaphore(0);
            Supplier<Object> stuck = () -> {
                started.release();
                never.acquireUninterruptibly();
                return "late";
            };
            var application = shopWith(pools).run("--spring.lifecycle.timeout-per-shutdown-phase=100ms");
            try {
                for (int i = 0; i < 9; i++) {
                    start(application, i == 8, stuck);
                }
                started.acquire(9);
                Future<?> queued = application
                        .getBean("applicationTaskExecutor", AsyncTaskExecutor.class)
                        .submit(() -> {});
                application.close();
                assertThat(queued.isCancelled()).isTrue();
            } finally {
                never.release(9);
            }
        }

        private static <T> Future<T> start(
                ConfigurableApplicationContext application, boolean scheduled, Supplier<T> work) {
            if (!scheduled) {
                return application.getBean(Shop.class).async(work);
            }
            FutureTask<T> task = new FutureTask<>(work::get);
            application.getBean(TaskScheduler.class).schedule(task, Instant.now());
            return task;
        }

        private static boolean waitsForLifecycleBeans(Thread closer) {
            String stack = Arrays.toString(closer.getStackTrace());
            return stack.contains("parkNanos") && stack.contains("DefaultLifecycleProcessor");
        }
    }

    @EnableAsync
    @EnableScheduling
    static class NoPools {}

    @Nested
    class BootsDefault extends Suite {
        BootsDefault() {
            super(NoPools.class, "task-", ThreadPoolExecutor.class);
        }
    }

    @Nested
    class TheRecipe extends Suite {
        TheRecipe() throws Exception {
            super(recipeAmong(Example.on("frameworks.md")), "async-", Worker.class);
        }
    }

    @Test
    void theFirstReleasesRecipeStillRunsAndStopsWithTimersPending() throws Exception {
        var application = shopWith(recipeAmong(Example.released("library.md"))).run();
        List<ThreadPool> pools =
                List.copyOf(application.getBeansOfType(ThreadPool.class).values());
        Future<?> unknownToSpring;
        try (application) {
            Shop shop = application.getBean(Shop.class);
            assertThat(shop.async(Shop::whereAmI).get()).isEqualTo("plain async-1");
            assertThat(shop.nextTick()).startsWith("plain timers-");
            assertThat(application
                            .getBean(MeterRegistry.class)
                            .get("executor.pool.size")
                            .meters())
                    .map(meter -> meter.getId().getTag("name"))
                    .containsExactly("async");
            unknownToSpring = application.getBean(ScheduledThreadPool.class).schedule(() -> {}, 1, DAYS);
        }
        assertThat(pools).hasSize(2).allMatch(ThreadPool::isTerminated);
        assertThat(unknownToSpring.isCancelled()).isTrue();
    }
}
