package dev.poolcraft;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Really fills the heap of a small JVM, to show that what {@link InjectedErrorRaceTest} models holds there too. */
@Tag("slow")
class FullHeapTest {
    @SuppressWarnings("UnnecessaryLambda") // Linking a lambda takes memory, so it is done before the heap is full.
    private static final Runnable NOTHING = () -> {};

    private static volatile Object[] hog;

    enum Scenario {
        A_TASK_FILLS_THE_HEAP {
            @Override
            void run() throws Exception {
                ThreadPool pool = Pools.fixed(1, 10);
                Thread first = pool.submit(Thread::currentThread).get();
                pool.execute(() -> {
                    throw new IllegalStateException("This loads the classes that a crash needs");
                });
                first.join();
                Thread worker = pool.submit(Thread::currentThread).get();
                worker.join(1);
                pool.execute(() -> {
                    while (true) {
                        hog = new Object[] {hog};
                    }
                });
                worker.join();
                hog = null;
                pool.submit(NOTHING).get();
                pool.close();
            }
        },

        TIMERS_FALL_DUE {
            @Override
            void run() throws Exception {
                ScheduledThreadPool pool = Pools.scheduled(1);
                CountDownLatch go = new CountDownLatch(1);
                CountDownLatch ran = new CountDownLatch(100_000);
                Runnable task = ran::countDown;
                pool.submit(() -> go.await(1, DAYS));
                for (int i = 0; i < 100_000; i++) {
                    pool.schedule(task, 900 + i % 100, MILLISECONDS);
                }
                fillAllButALittle();
                go.countDown();
                ran.await();
                hog = null;
                pool.close();
            }
        },

        MOST_OF_A_LONG_QUEUE_IS_PURGED {
            @Override
            void run() {
                ThreadPool pool = Pools.fixed(1, Pools.UNBOUNDED);
                pool.submit(() -> new CountDownLatch(1).await(1, DAYS));
                Future<?> cancelled = pool.submit(NOTHING);
                cancelled.cancel(false);
                // These fit only if each live task costs well under two kilobytes.
                for (int live = 1; live <= 13_000; live++) {
                    pool.execute(NOTHING);
                    for (int i = 0; i < 511; i++) {
                        pool.execute((Runnable) cancelled);
                    }
                    if (live % 200 == 0) {
                        pool.purge();
                    }
                }
                pool.shutdownNow();
            }
        },

        A_SCHEDULER_IS_SHUT_DOWN {
            @Override
            void run() {
                ScheduledThreadPool pool = ScheduledThreadPool.builder()
                        .threads(1)
                        .dropTimersAtShutdown()
                        .failureListener(dropped -> {})
                        .build();
                for (int i = 0; i < 100_000; i++) {
                    pool.schedule(NOTHING, 1, HOURS);
                }
                fillAllButALittle();
                pool.close();
            }
        };

        abstract void run() throws Exception;
    }

    private static void fillAllButALittle() {
        try {
            while (true) {
                hog = new Object[] {hog, new byte[16_384]};
            }
        } catch (OutOfMemoryError full) {
            for (int i = 0; i < 20; i++) {
                hog = (Object[]) hog[0];
            }
        }
    }

    public static void main(String[] arguments) {
        Thread.setDefaultUncaughtExceptionHandler((thread, expected) -> {});
        try {
            Scenario.valueOf(arguments[0]).run();
        } catch (Throwable failure) {
            hog = null;
            failure.printStackTrace();
            Runtime.getRuntime().halt(1);
        }
    }

    @ParameterizedTest
    @EnumSource
    @Timeout(60)
    void thePoolLosesNothingAndEnds(Scenario scenario, @TempDir Path folder) throws Exception {
        // G1 leaves a full heap no room at all, and the serial collector can be left exactly a little.
        String collector = scenario == Scenario.A_TASK_FILLS_THE_HEAP ? "-XX:+UseG1GC" : "-XX:+UseSerialGC";
        ChildJvm.run(folder, List.of("-Xmx24m", collector), FullHeapTest.class, scenario.name());
    }
}
