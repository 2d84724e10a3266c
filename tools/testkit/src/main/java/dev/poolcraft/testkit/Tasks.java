package dev.poolcraft.testkit;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;

/** Small tasks for tests: ones that do nothing, fail, or take their time. */
public final class Tasks {
    /** For a test that needs just one task, and does not care what it does. */
    public static final Runnable TASK = named("the task");

    private record NamedTask(String name) implements Runnable {
        @Override
        public void run() {}

        @Override
        public String toString() {
            return name;
        }
    }

    private Tasks() {}

    /** A task that does nothing, and shows its name in failure messages. Tasks of the same name are equal. */
    public static Runnable named(String name) {
        return new NamedTask(name);
    }

    /** A task that throws the failure. It may be a checked exception, as in code from other JVM languages. */
    public static Runnable throwing(Throwable failure) {
        return () -> throwUnchecked(failure);
    }

    /** The same as a {@link Callable}. */
    public static <T> Callable<T> failingWith(Throwable failure) {
        return () -> throwUnchecked(failure);
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // The erased cast hides a checked exception.
    private static <T, E extends Throwable> T throwUnchecked(Throwable failure) throws E {
        throw (E) failure;
    }

    /** Includes those that a future throws itself, and might be tempted to treat as its own. */
    public static List<Throwable> everyKindOfFailure() {
        return List.of(
                new Exception(),
                new IllegalStateException(),
                new StackOverflowError(),
                new InterruptedException(),
                new CancellationException(),
                new TimeoutException(),
                new ExecutionException(new Exception("from an inner future")));
    }

    /** A task that sleeps and then ends as {@code ending} does. It is for race tests, whose clock is virtual. */
    public static <T> Callable<T> taking(int seconds, Callable<T> ending) {
        return () -> {
            SECONDS.sleep(seconds);
            return ending.call();
        };
    }

    /** Returns only when the thread is interrupted, and leaves its flag clear. */
    public static void sleepUntilInterrupted() {
        try {
            new CountDownLatch(1).await();
        } catch (InterruptedException awaited) {
            // The only way out.
        }
    }
}
