package dev.poolcraft.shutdown;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MINUTES;

import dev.poolcraft.ctl.PoolLimits;
import dev.poolcraft.dispatch.RejectionPolicy;
import dev.poolcraft.executor.NamedThreadFactory;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** Your whole pool at work: it compresses a large text on every core, and is then ended in each of the two ways. */
public final class ShutdownDemo {
    private static final int BLOCKS = 64;
    private static final int LINES_PER_BLOCK = 20_000;

    /** When the queue is full the submitter does the work itself, and so cannot run ahead of the workers. */
    private static final RejectionPolicy HELP_OUT = (task, pool) -> {
        if (pool.isShutdown()) {
            throw pool.refusal(task);
        }
        task.run();
    };

    private ShutdownDemo() {}

    public static void main(String[] args) throws Exception {
        run(System.out, BLOCKS, LINES_PER_BLOCK);
    }

    static void run(PrintStream out, int blocks, int linesPerBlock) throws Exception {
        compress(
                out,
                LongStream.range(0, blocks)
                        .mapToObj(block -> tableOfSquares(block * linesPerBlock, linesPerBlock))
                        .toList());
        stopInAHurry(out);
    }

    private static PoolCore newPool(int workers) {
        return new PoolCore(
                new PoolLimits(workers, workers, 0, false),
                new ArrayBlockingQueue<>(8),
                new NamedThreadFactory("demo"),
                HELP_OUT);
    }

    private static void compress(PrintStream out, List<String> blocks) throws Exception {
        PoolCore pool = newPool(Runtime.getRuntime().availableProcessors());
        List<Future<byte[]>> parts = new ArrayList<>();
        out.printf("Compressing %d blocks (the submitter does those that find the queue full):%n", blocks.size());
        try (pool) {
            blocks.forEach(block -> parts.add(pool.submit(() -> gzip(block))));
            out.println("  all submitted: " + pool);
        }
        out.println("  after close:   " + pool);

        // Gzip files laid end to end are one gzip file.
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        for (Future<byte[]> part : parts) {
            file.write(part.get());
        }
        String text = String.join("", blocks);
        boolean intact = gunzip(file.toByteArray()).equals(text);
        out.printf(
                "  %,d bytes became %,d, and unpack to %s text%n",
                text.length(), file.size(), intact ? "the same" : "A DIFFERENT");
    }

    private static void stopInAHurry(PrintStream out) throws InterruptedException {
        out.println("shutdownNow, with one endless task running and three queued:");
        try (PoolCore pool = newPool(1)) {
            pool.execute(() -> {
                try {
                    new CountDownLatch(1).await();
                } catch (InterruptedException askedToStop) {
                    out.println("  the running task was interrupted");
                }
            });
            List<Future<String>> queued =
                    List.of(pool.submit(() -> "a"), pool.submit(() -> "b"), pool.submit(() -> "c"));
            List<Runnable> unstarted = pool.shutdownNow();
            pool.awaitTermination(1, MINUTES);
            long open = queued.stream().filter(future -> !future.isDone()).count();
            out.printf("  %d tasks were handed back, and %d futures are still open%n", unstarted.size(), open);
        }
    }

    private static String tableOfSquares(long from, int lines) {
        return LongStream.range(from, from + lines)
                .mapToObj(n -> n + " squared is " + n * n + "\n")
                .collect(Collectors.joining());
    }

    private static byte[] gzip(String text) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(text.getBytes(UTF_8));
        }
        return packed.toByteArray();
    }

    private static String gunzip(byte[] packed) throws IOException {
        try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(packed))) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }
}
