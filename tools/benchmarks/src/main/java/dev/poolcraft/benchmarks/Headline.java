package dev.poolcraft.benchmarks;

import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Threads;

/** Tasks so small that the pool is all there is to measure. Each score is the time a task. */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init")
public class Headline extends Timing {
    private static final int FLOOD = 20_000;
    private static final int BATCH = 100;
    private static final int TREE_DEPTH = 13;
    private static final int CHAINS = 16;
    private static final int LINKS = 100;
    private static final List<Callable<Integer>> BATCH_OF_TASKS = Collections.nCopies(BATCH, () -> 1);

    @Param
    Contender pool;

    @Param({"2", "8", "64"})
    int workers;

    private ExecutorService executor;

    @Setup
    public void start() {
        executor = pool.fixed(workers);
    }

    @TearDown
    public void stop() {
        executor.shutdownNow();
    }

    @Benchmark
    @OperationsPerInvocation(FLOOD)
    public void floodFromOne() throws InterruptedException {
        Work.flood(executor, FLOOD, Work::nothing);
    }

    @Benchmark
    @Threads(4)
    @OperationsPerInvocation(FLOOD)
    public void floodFromFour() throws InterruptedException {
        Work.flood(executor, FLOOD, Work::nothing);
    }

    @Benchmark
    public Integer roundTrip() throws InterruptedException, ExecutionException {
        return executor.submit(() -> 1).get();
    }

    @Benchmark
    @OperationsPerInvocation(BATCH)
    public List<Future<Integer>> invokeAll() throws InterruptedException {
        return executor.invokeAll(BATCH_OF_TASKS);
    }

    /** A binary tree in which each task submits its two children. */
    @Benchmark
    @OperationsPerInvocation((2 << TREE_DEPTH) - 1)
    public void nestedTasks() throws InterruptedException {
        CountDownLatch leaves = new CountDownLatch(1 << TREE_DEPTH);
        executor.execute(() -> branch(TREE_DEPTH, leaves));
        leaves.await();
    }

    private void branch(int depth, CountDownLatch leaves) {
        if (depth == 0) {
            leaves.countDown();
        } else {
            executor.execute(() -> branch(depth - 1, leaves));
            executor.execute(() -> branch(depth - 1, leaves));
        }
    }

    @Benchmark
    @OperationsPerInvocation(CHAINS * LINKS)
    public void futureChains() {
        CompletableFuture<?>[] chains = new CompletableFuture<?>[CHAINS];
        for (int chain = 0; chain < CHAINS; chain++) {
            CompletableFuture<Integer> last = CompletableFuture.supplyAsync(() -> 0, executor);
            for (int link = 1; link < LINKS; link++) {
                last = last.thenApplyAsync(n -> n + 1, executor);
            }
            chains[chain] = last;
        }
        CompletableFuture.allOf(chains).join();
    }
}
