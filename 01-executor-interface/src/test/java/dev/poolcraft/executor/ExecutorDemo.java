package dev.poolcraft.executor;

import java.io.PrintStream;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionService;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs on your layer 01: what a thread costs, and what several cores buy. */
public final class ExecutorDemo {
    private static final int TINY_TASKS = 2_000;
    private static final int BATCH = 50;
    private static final int PRIMES_BELOW = 3_000_000;
    private static final int SLICES = 60;

    private ExecutorDemo() {}

    public static void main(String[] args) throws Exception {
        run(System.out);
    }

    static void run(PrintStream out) throws Exception {
        int cores = Runtime.getRuntime().availableProcessors();
        ThreadFactory threads = new NamedThreadFactory("demo", true);
        try (TinyPool pool = new TinyPool(cores, threads)) {
            out.println(TINY_TASKS + " tasks that do next to nothing:");
            compare(out, "a thread per task", new ThreadPerTaskExecutor(threads), ExecutorDemo::countThreads);
            compare(out, cores + " threads, reused", pool, ExecutorDemo::countThreads);
            out.println("The primes below " + PRIMES_BELOW + ", in " + SLICES + " slices:");
            compare(out, "the calling thread", new DirectExecutor(), ExecutorDemo::countPrimes);
            compare(out, cores + " threads, reused", pool, ExecutorDemo::countPrimes);
        }
    }

    private interface Job {
        String runOn(ExecutorService service) throws Exception;
    }

    private static void compare(PrintStream out, String label, Executor executor, Job job) throws Exception {
        ExecutorService service = new ServiceOver(executor);
        job.runOn(service); // Once untimed, so that the JIT compiler's work is not counted.
        long start = System.nanoTime();
        String result = job.runOn(service);
        out.printf(Locale.ROOT, "  %-20s %7.1f ms   %s%n", label, (System.nanoTime() - start) / 1e6, result);
    }

    private static String countThreads(ExecutorService service) throws Exception {
        Callable<String> whoRunsMe = () -> Thread.currentThread().getName();
        Set<String> names = new HashSet<>();
        for (int done = 0; done < TINY_TASKS; done += BATCH) {
            for (Future<String> name : service.invokeAll(Collections.nCopies(BATCH, whoRunsMe))) {
                names.add(name.get());
            }
        }
        return "threads used: " + names.size();
    }

    private static String countPrimes(ExecutorService service) throws Exception {
        CompletionService<Long> slices = new TaskCompletionService<>(service);
        int width = PRIMES_BELOW / SLICES;
        for (int slice = 0; slice < SLICES; slice++) {
            IntStream numbers = IntStream.range(slice * width, (slice + 1) * width);
            slices.submit(() -> numbers.filter(ExecutorDemo::isPrime).count());
        }
        long primes = 0;
        for (int slice = 0; slice < SLICES; slice++) {
            primes += slices.take().get();
        }
        return "primes found: " + primes;
    }

    private static boolean isPrime(int number) {
        for (int divisor = 3; number % 2 != 0 && divisor * divisor <= number; divisor += 2) {
            if (number % divisor == 0) {
                return false;
            }
        }
        return number == 2 || (number > 2 && number % 2 != 0);
    }

    /** The smallest thread pool there is. It cannot grow, shrink, refuse a task or survive a failure. */
    private static final class TinyPool implements Executor, AutoCloseable {
        private final BlockingQueue<Runnable> queue = new LinkedBlockingQueue<>();
        private final List<Thread> threads;

        TinyPool(int size, ThreadFactory factory) {
            threads = Stream.generate(() -> factory.newThread(this::work))
                    .limit(size)
                    .toList();
            threads.forEach(Thread::start);
        }

        @Override
        public void execute(Runnable task) {
            queue.add(task);
        }

        private void work() {
            try {
                while (true) {
                    queue.take().run();
                }
            } catch (InterruptedException closed) {
                // Returning ends the thread.
            }
        }

        @Override
        public void close() {
            threads.forEach(Thread::interrupt);
        }
    }
}
