package dev.poolcraft.kata.engine;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Works on several items at once, and hands over the results in the items' order. */
public final class InParallel {
    private InParallel() {}

    /** {@code onResult} is called on this thread. */
    public static <T, R> void map(List<T> items, int threads, Function<T, R> work, BiConsumer<T, R> onResult) {
        ExecutorService executor = Executors.newFixedThreadPool(threads);
        try {
            Queue<CompletableFuture<R>> results = new ArrayDeque<>();
            items.forEach(item -> results.add(CompletableFuture.supplyAsync(() -> work.apply(item), executor)));
            items.forEach(item -> onResult.accept(item, results.remove().join()));
        } catch (CompletionException e) {
            throw ExceptionUtils.asRuntimeException(e.getCause());
        } finally {
            executor.shutdownNow();
        }
    }
}
