package dev.poolcraft.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectMethod;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.verify;

import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Runs sample tests, most of them wrong on purpose, and looks at their verdicts. */
@Timeout(60)
class ConcurrencyFixtureTest {
    private static volatile boolean spin;
    private static volatile ExecutorService lastPool;

    static class Waiter {
        synchronized void awaitNotify() throws InterruptedException {
            while (true) {
                wait();
            }
        }
    }

    static class Samples extends ConcurrencyFixture {
        @Test
        void swallowedGap() throws Exception {
            new Thread(new FutureTask<>(() -> {
                        throw Gap.open("04.5");
                    }))
                    .start();
            new CountDownLatch(1).await(1, TimeUnit.HOURS);
        }

        @Test
        void failingHelper() throws Exception {
            start("helper", () -> assertThat(1).as("the helper's check").isZero());
            gate().pass();
        }

        @Test
        void lockNeverReleased() throws Exception {
            ReentrantLock lock = new ReentrantLock();
            lock.lock();
            start("second", lock::lockInterruptibly).awaitBlocked();
            start("parker", () -> {
                while (!Thread.interrupted()) {
                    LockSupport.park(new Waiter());
                }
            });
            start("latched", new CountDownLatch(1)::await);
            start("unsignalled", new ArrayBlockingQueue<>(1)::take);
            start("unnotified", new Waiter()::awaitNotify);
            waitUntil("pigs fly", () -> false);
        }

        @Test
        void endlessLoop() {
            while (spin) {
                Thread.onSpinWait();
            }
        }

        @Test
        @TimeLimit(seconds = 30)
        void timedWaitLongerThanTheStallWindow() throws Exception {
            assertThat(new CountDownLatch(1).await(1200, TimeUnit.MILLISECONDS)).isFalse();
        }

        @Test
        void threadThatShouldHaveBlocked() {
            start("hasty", () -> {}).awaitBlocked();
        }

        @Test
        void surpriseDeath() throws Exception {
            killAThread();
        }

        @Test
        void expectedDeath() throws Exception {
            List<Throwable> uncaught = expectUncaught();
            killAThread();
            assertThat(uncaught).singleElement().isInstanceOf(IllegalStateException.class);
        }

        @Test
        void poolLeftBusy() {
            RecordingThreadFactory factory = new RecordingThreadFactory();
            BlockingTask task = blockingTask();
            lastPool = stopAfterTest(Executors.newFixedThreadPool(1, factory));
            lastPool.execute(task);
            assertThat(factory.liveThreads()).containsExactly(task.awaitStarted());
        }

        @Test
        void handOff() throws Exception {
            SynchronousQueue<String> queue = new SynchronousQueue<>();
            HelperThread<String> taker = compute("taker", queue::take).awaitBlocked();
            queue.put("parcel");
            assertThat(taker.join()).isEqualTo("parcel");
        }

        @Test
        void swallowedInterrupt() throws Exception {
            assertInterruptEnds(Tasks::sleepUntilInterrupted, "the reason");
        }

        @Test
        void flagLeftSet() throws Exception {
            assertInterruptEnds(
                    () -> {
                        Tasks.sleepUntilInterrupted();
                        Thread.currentThread().interrupt();
                        throw new InterruptedException();
                    },
                    "the reason");
        }

        private static void killAThread() throws InterruptedException {
            Thread thread = new Thread(Tasks.throwing(new IllegalStateException("boom")), "victim");
            thread.start();
            thread.join();
        }
    }

    @Test
    void testsRunInTheOrderInWhichTheyAreWritten() {
        TestPlan plan = LauncherFactory.create()
                .discover(LauncherDiscoveryRequestBuilder.request()
                        .selectors(selectClass(Samples.class))
                        .build());

        assertThat(plan.getRoots().stream().flatMap(root -> plan.getDescendants(root).stream()))
                .filteredOn(TestIdentifier::isTest)
                .extracting(TestIdentifier::getDisplayName)
                .startsWith("swallowedGap()", "failingHelper()", "lockNeverReleased()", "endlessLoop()");
    }

    @Test
    void aGapFailsTheTestEvenWhenAFutureSwallowsIt() {
        assertThat(failureOf("swallowedGap").orElseThrow())
                .isInstanceOf(Gap.class)
                .hasMessageMatching("Step 04\\.5 is not written yet: ConcurrencyFixtureTest\\.java:\\d+");
    }

    @Test
    void aHelpersFailureIsTheTestsFailure() {
        assertThat(failureOf("failingHelper").orElseThrow()).hasMessageContaining("the helper's check");
    }

    @Test
    void aHangNamesEachThreadsLineAndWhatItWaitsFor() {
        assertThat(failureOf("lockNeverReleased").orElseThrow())
                .hasMessageStartingWith("The test is stuck")
                .hasMessageContaining("\"test\" waits until pigs fly in lockNeverReleased(ConcurrencyFixtureTest.java:")
                .hasMessageContaining("\"second\" waits for a lock (ReentrantLock) held by \"test\"")
                .hasMessageContaining("\"parker\" is parked on the Waiter, and waits for an unpark")
                .hasMessageContaining("\"latched\" waits for a release of the CountDownLatch")
                .hasMessageContaining("\"unsignalled\" waits for a signal on a Condition")
                .hasMessageContaining("\"unnotified\" waits for a notify on the Waiter");
    }

    @Test
    void theTimeLimitEndsAnEndlessLoop() {
        spin = true;
        try {
            assertThat(failureUnderShortLimit("endlessLoop").orElseThrow())
                    .hasMessageStartingWith("The test did not finish within 500 ms")
                    .hasMessageContaining("\"test\" is still running");
        } finally {
            spin = false;
        }
    }

    @Test
    void aTimedWaitIsNoHangAndATestCanRaiseItsLimit() {
        assertThat(failureUnderShortLimit("timedWaitLongerThanTheStallWindow")).isEmpty();
    }

    @Test
    void aThreadThatEndsInsteadOfBlockingFails() {
        assertThat(failureOf("threadThatShouldHaveBlocked").orElseThrow()).hasMessageContaining("but it ended");
    }

    @Test
    void anUncaughtExceptionFailsTheTestUnlessExpected() {
        assertThat(failureOf("surpriseDeath").orElseThrow()).hasMessageContaining("\"victim\" died of");
        assertThat(failureOf("expectedDeath")).isEmpty();
    }

    @Test
    void aWaitMustThrowAtAnInterruptAndClearTheFlag() {
        assertThat(failureOf("swallowedInterrupt").orElseThrow()).hasMessageContainingAll("the reason", "returned");
        assertThat(failureOf("flagLeftSet").orElseThrow()).hasMessageContaining("should clear the flag");
    }

    @Test
    void poolsAreStoppedAfterTheTest() throws Exception {
        assertThat(failureOf("poolLeftBusy")).isEmpty();
        assertThat(lastPool.awaitTermination(30, TimeUnit.SECONDS)).isTrue();
    }

    @Test
    void aHelperHandsBackItsResult() {
        assertThat(failureOf("handOff")).isEmpty();
    }

    @Test
    void mocksArePlainProxiesAndSoNeedNoAgent() {
        Runnable port = mock(Runnable.class);
        new FutureTask<>(port, null).run();
        verify(port).run();
        assertThat(Proxy.isProxyClass(port.getClass())).isTrue();
    }

    private static Optional<Throwable> failureUnderShortLimit(String sample) {
        System.setProperty("poolcraft.timeLimitMillis", "500");
        try {
            return failureOf(sample);
        } finally {
            System.clearProperty("poolcraft.timeLimitMillis");
        }
    }

    private static Optional<Throwable> failureOf(String sample) {
        return InnerJUnit.outcomeOf(selectMethod(Samples.class, sample), Map.of());
    }
}
