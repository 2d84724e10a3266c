package dev.poolcraft.kata.work;

import dev.poolcraft.kata.course.UserError;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;

/** Holds off Ctrl-C, and any other orderly end of the JVM, while files are being changed. */
final class DeferredShutdown {
    private DeferredShutdown() {}

    /**
     * Runs the change to its end, or not at all if the JVM is ending already.
     *
     * @param outcome what to tell a user who interrupted it, since the command will not get to report
     */
    static <T> T run(Supplier<T> change, Function<T, String> outcome) {
        CompletableFuture<String> done = new CompletableFuture<>();
        Thread hook = new Thread(() -> {
            System.err.println("Interrupted. Finishing first, so that nothing is left half changed...");
            System.err.println(done.join());
        });
        try {
            Runtime.getRuntime().addShutdownHook(hook);
        } catch (IllegalStateException ending) {
            throw new UserError("Interrupted. Nothing was changed.", ending);
        }
        try {
            T result = change.get();
            done.complete(outcome.apply(result));
            return result;
        } catch (RuntimeException | Error e) {
            done.complete(String.valueOf(e.getMessage()));
            throw e;
        } finally {
            try {
                Runtime.getRuntime().removeShutdownHook(hook);
            } catch (IllegalStateException ending) {
                // The hook is running, and reports the outcome.
            }
        }
    }
}
