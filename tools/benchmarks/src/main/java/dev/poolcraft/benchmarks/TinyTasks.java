package dev.poolcraft.benchmarks;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Threads;
import org.openjdk.jmh.annotations.Warmup;

/** Tasks so small that the pool is all there is to measure. Each score is the time a task. */
public class TinyTasks extends Timing {
    private static final int FLOOD = 20_000;
    private static final int BATCH = 100;
    private static final int TREE_DEPTH = 13;
    private static final int CHAINS = 16;
    private static final int LINKS = 100;
    private static final List<Callable<Integer>> BATCH_OF_TASKS = Collections.nCopies(BATCH, () -> 1);

    /** Request time-outs: many are pending, and each is cancelled long before it is due. */
    public static class TimeOuts extends Guards.Scheduler {
        private final Future<?>[] pending = new Future<?>[100_000];
        private final SplittableRandom random = new SplittableRandom(1);
        private int oldest;

        void replaceOldest() {
            if (pending[oldest] != null) {
                pending[oldest].cancel(false);
            }
            pending[oldest] = executor.schedule(Work::nothing, random.nextInt(30_000, 60_000), MILLISECONDS);
            oldest = (oldest + 1) % pending.length;
        }
    }

    /** It warms up until the heap has stopped growing: the first touch of each page adds half to either pool's time. */
    @Benchmark
    @Warmup(iterations = 20, time = 300, timeUnit = MILLISECONDS)
    public void scheduleThenCancel(TimeOuts timeOuts) {
        timeOuts.replaceOldest();
    }

    @Benchmark
    @OperationsPerInvocation(FLOOD)
    public void floodFromOne(Guards.Fixed fixed) throws InterruptedException {
        Work.flood(fixed.executor, FLOOD, Work::nothing);
    }

    @Benchmark
    @Threads(4)
    @OperationsPerInvocation(FLOOD)
    public void floodFromFour(Guards.Fixed fixed) throws InterruptedException {
        Work.flood(fixed.executor, FLOOD, Work::nothing);
    }

    @Benchmark
    public Integer roundTrip(Guards.Fixed fixed) throws InterruptedException, ExecutionException {
        return fixed.executor.submit(() -> 1).get();
    }

    @Benchmark
    @OperationsPerInvocation(BATCH)
    public List<Future<Integer>> invokeAll(Guards.Fixed fixed) throws InterruptedException {
        return fixed.executor.invokeAll(BATCH_OF_TASKS);
    }

    /** A binary tree in which each task submits its two children. */
    @Benchmark
    @OperationsPerInvocation((2 << TREE_DEPTH) - 1)
    public void nestedTasks(Guards.Fixed fixed) throws InterruptedException {
        CountDownLatch leaves = new CountDownLatch(1 << TREE_DEPTH);
        fixed.executor.execute(() -> branch(fixed.executor, TREE_DEPTH, leaves));
        leaves.await();
    }

    private static void branch(Executor executor, int depth, CountDownLatch leaves) {
        if (depth == 0) {
            leaves.countDown();
        } else {
            executor.execute(() -> branch(executor, depth - 1, leaves));
            executor.execute(() -> branch(executor, depth - 1, leaves));
        }
    }

    @Benchmark
    @OperationsPerInvocation(CHAINS * LINKS)
    public void futureChains(Guards.Fixed fixed) {
        CompletableFuture<?>[] chains = new CompletableFuture<?>[CHAINS];
        for (int chain = 0; chain < CHAINS; chain++) {
            CompletableFuture<Integer> last = CompletableFuture.supplyAsync(() -> 0, fixed.executor);
            for (int link = 1; link < LINKS; link++) {
                last = last.thenApplyAsync(n -> n + 1, fixed.executor);
            }
            chains[chain] = last;
        }
        CompletableFuture.allOf(chains).join();
    }
}
