package dev.poolcraft.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.poolcraft.race.Race;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.function.ThrowingConsumer;

/**
 * The base class of every test that involves threads. A test fails at once when any thread reaches a {@link Gap} or
 * dies of an unexpected exception, and soon after all its threads have come to wait for each other. So wait without a
 * timeout ({@code future.get()}, {@code gate.pass()}): a hang is reported with each thread's line and lock.
 *
 * <p>A test has 30 seconds, or as many milliseconds as the system property {@code poolcraft.timeLimitMillis} says; see
 * also {@link TimeLimit}. Under a debugger it has for ever. Afterwards its gates are opened, its pools stopped and its
 * threads interrupted. Tests must not run in parallel, since every new thread counts as the running test's.
 */
@TestMethodOrder(SourceOrder.class)
@ExtendWith(SupervisorExtension.class)
public abstract class ConcurrencyFixture {
    /** For subclasses. */
    protected ConcurrencyFixture() {}

    /** Runs {@code body} on a new thread. If it throws, the test fails. */
    protected static HelperThread<Void> start(String name, Executable body) {
        return HelperThread.start(name, () -> {
            body.execute();
            return null;
        });
    }

    /** Like {@link #start}, for a body whose result {@link HelperThread#join} returns. */
    protected static <T> HelperThread<T> compute(String name, Callable<T> body) {
        return HelperThread.start(name, body::call);
    }

    /**
     * Waits for other threads to make {@code condition} true.
     *
     * @param what completes the sentence "waiting until ...", shown if they never do
     */
    protected static void waitUntil(String what, BooleanSupplier condition) {
        Poll.until(what, condition);
    }

    /** Waits until {@code thread} is parked or waits for a monitor, and fails if it ends instead. */
    protected static void waitUntilBlocked(Thread thread) {
        Poll.untilBlocked(thread);
    }

    /**
     * Makes the call on a new thread, and interrupts that once it waits. The call must then throw {@link
     * InterruptedException} and leave the flag clear.
     *
     * @param why shown if it throws something else, or returns
     */
    protected static void assertInterruptEnds(ThrowingCallable call, String why) throws InterruptedException {
        AtomicBoolean flagLeftSet = new AtomicBoolean();
        HelperThread<Throwable> waiter = compute("waiter", () -> {
            Throwable thrown = catchThrowable(call);
            flagLeftSet.set(Thread.interrupted());
            return thrown;
        });
        waiter.awaitBlocked().interrupt();
        Throwable thrown = waiter.join();
        if (!(thrown instanceof InterruptedException)) {
            throw new AssertionError(
                    "[" + why + "] Expected an InterruptedException, but the call "
                            + (thrown == null ? "returned" : "threw " + thrown),
                    thrown);
        }
        assertThat(flagLeftSet.get())
                .as("throwing InterruptedException should clear the flag: the exception reports the interrupt")
                .isFalse();
    }

    /** A closed gate, which is opened after the test at the latest. */
    protected static Gate gate() {
        Gate gate = new Gate();
        afterTest(gate::open);
        return gate;
    }

    /** A task that keeps its thread busy until it is released or interrupted. */
    protected static BlockingTask blockingTask() {
        return new BlockingTask(gate());
    }

    /** Has {@code pool} stopped with {@code shutdownNow} after the test. */
    protected static <P extends ExecutorService> P stopAfterTest(P pool) {
        afterTest(pool::shutdownNow);
        return pool;
    }

    /** Runs {@code cleanUp} after the test, latest first. What it throws is ignored: it may need a later step. */
    protected static void afterTest(Executable cleanUp) {
        // A schedule needs no clean-up, because its threads are discarded.
        if (!Race.isExploring()) {
            Supervisor.current().afterTest(cleanUp);
        }
    }

    /** From now on, exceptions that end a thread without a handler go to the returned list and fail nothing. */
    protected static List<Throwable> expectUncaught() {
        return Supervisor.current().expectUncaught();
    }

    /** Runs {@code program}, and returns what it printed to the stream that it was given. */
    protected static String printedBy(ThrowingConsumer<PrintStream> program) throws Throwable {
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        program.accept(new PrintStream(printed, true, UTF_8));
        return printed.toString(UTF_8);
    }
}
