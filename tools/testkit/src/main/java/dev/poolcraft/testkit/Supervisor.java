package dev.poolcraft.testkit;

import java.time.Duration;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.function.Executable;

/** Watches over one test, from the constructor of its class to its clean-up, and keeps its first failure. */
@SuppressWarnings("try") // Closed by JUnit, never by try-with-resources.
final class Supervisor implements AutoCloseable {
    private static final long LOOK_EVERY_MILLIS = 4;
    private static final Duration CLEAN_UP_LIMIT = Duration.ofSeconds(1);
    private static final AtomicReference<@Nullable Supervisor> CURRENT = new AtomicReference<>();

    private final TestThreads threads = new TestThreads();
    private final AtomicReference<@Nullable Throwable> firstFailure = new AtomicReference<>();
    private final Deque<Executable> cleanUps = new ConcurrentLinkedDeque<>();
    private final List<Throwable> uncaught = new CopyOnWriteArrayList<>();
    private final Thread.@Nullable UncaughtExceptionHandler formerHandler = Thread.getDefaultUncaughtExceptionHandler();
    private Consumer<Gap> formerGapListener = gap -> {};
    private volatile boolean uncaughtExpected;
    private volatile boolean over;
    private boolean failureThrown;

    private Supervisor() {}

    static Supervisor begin() {
        Supervisor supervisor = new Supervisor();
        CURRENT.set(supervisor);
        supervisor.formerGapListener = Gap.reportTo(supervisor::gapReached);
        Thread.setDefaultUncaughtExceptionHandler(supervisor::threadDied);
        return supervisor;
    }

    static Supervisor current() {
        return Objects.requireNonNull(CURRENT.get(), "Only a running test that extends ConcurrencyFixture can do this");
    }

    private void gapReached(Gap gap) {
        // A thread that an earlier test left behind must not fail this one.
        if (!threads.isOlderThanTest(Thread.currentThread())) {
            fail(gap);
        }
    }

    private void threadDied(Thread thread, Throwable thrown) {
        if (threads.isOlderThanTest(thread)) {
            return;
        }
        if (uncaughtExpected) {
            uncaught.add(thrown);
        } else {
            fail(new AssertionError("Thread \"" + thread.getName() + "\" died of " + thrown, thrown));
        }
    }

    void fail(Throwable failure) {
        firstFailure.compareAndSet(null, failure);
    }

    void afterTest(Executable cleanUp) {
        cleanUps.push(cleanUp);
    }

    List<Throwable> expectUncaught() {
        uncaughtExpected = true;
        return uncaught;
    }

    boolean isOver() {
        return over;
    }

    /**
     * Runs one part of the test on a thread of its own. Java cannot stop a thread, so one that loops for ever is left
     * behind as a daemon.
     *
     * @param limit null to wait for as long as it takes
     */
    void run(Executable part, @Nullable Duration limit) throws Throwable {
        Thread testThread = startDaemon("test", part, this::fail);
        StallDetector stall = new StallDetector(threads);
        long start = System.nanoTime();
        // After a failure has been thrown, what remains are the @AfterEach methods, which should still run in full.
        while (testThread.isAlive() && (failureThrown || firstFailure.get() == null)) {
            testThread.join(LOOK_EVERY_MILLIS);
            if (limit == null || !testThread.isAlive()) {
                continue;
            }
            if (stall.isStalled()) {
                giveUp("The test is stuck: every thread is waiting, and none is left to wake the others.", testThread);
                break;
            }
            if (System.nanoTime() - start > limit.toNanos()) {
                giveUp("The test did not finish within " + limit.toMillis() + " ms.", testThread);
                break;
            }
        }
        throwFirstFailure();
    }

    private void giveUp(String headline, Thread testThread) {
        fail(StuckThreads.failure(headline, testThread, threads.own()));
    }

    private void throwFirstFailure() throws Throwable {
        Throwable failure = firstFailure.get();
        if (failure != null && !failureThrown) {
            failureThrown = true;
            throw failure;
        }
    }

    /** Cleans up. The verdict stands by now, so what threads throw as they are stopped is ignored. */
    @Override
    public void close() throws InterruptedException {
        over = true;
        long deadline = System.nanoTime() + CLEAN_UP_LIMIT.toNanos();
        try {
            for (Executable cleanUp : cleanUps) {
                joinUntil(deadline, startDaemon("clean-up", cleanUp, ignored -> {}));
            }
            List<Thread> remaining = threads.own();
            remaining.forEach(Thread::interrupt);
            for (Thread thread : remaining) {
                joinWhileActive(deadline, thread);
            }
        } finally {
            Thread.setDefaultUncaughtExceptionHandler(formerHandler);
            Gap.reportTo(formerGapListener);
        }
    }

    private static void joinUntil(long deadline, Thread thread) throws InterruptedException {
        TimeUnit.NANOSECONDS.timedJoin(thread, deadline - System.nanoTime());
    }

    /** A thread that has taken its interrupt and gone back to waiting will not end, so it is not waited for. */
    private static void joinWhileActive(long deadline, Thread thread) throws InterruptedException {
        do {
            thread.join(LOOK_EVERY_MILLIS);
        } while (thread.isAlive()
                && (thread.isInterrupted() || thread.getState() == Thread.State.RUNNABLE)
                && deadline - System.nanoTime() > 0);
    }

    private static Thread startDaemon(String name, Executable body, Consumer<Throwable> onFailure) {
        Thread thread = new Thread(
                () -> {
                    try {
                        body.execute();
                    } catch (Throwable failure) {
                        onFailure.accept(failure);
                    }
                },
                name);
        thread.setDaemon(true);
        thread.start();
        return thread;
    }
}
