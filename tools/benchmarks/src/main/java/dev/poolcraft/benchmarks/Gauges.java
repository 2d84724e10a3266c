package dev.poolcraft.benchmarks;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.Arrays;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.locks.LockSupport;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Guards whose figure is not the time that they take. Each leaves it in a {@link Reading}. */
@SuppressWarnings("FutureReturnValueIgnored")
public class Gauges extends Timing {
    private static final int MANY = 10_000_000;
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    /** JMH reports this field beside the time. */
    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.EVENTS)
    public static class Reading {
        public double figure;
    }

    /** A pool whose workers have slept and woken often enough for that code to be compiled, as in a service. */
    public static class Trickled extends Guards.Fixed {
        @Override
        ExecutorService create() {
            ExecutorService pool = super.create();
            for (int i = 0; i < 20_000; i++) {
                pool.execute(Work::nothing);
                Work.burn(50_000);
            }
            return pool;
        }
    }

    /** From {@code execute} to the start of the task, with bursts of ten 5 µs tasks. */
    @Benchmark
    @Warmup(iterations = UNTIL_COMPILED, time = 300, timeUnit = MILLISECONDS)
    public void p99WaitNanos(Trickled fixed, Reading reading) throws InterruptedException {
        long[] waits = new long[10_000];
        CountDownLatch done = new CountDownLatch(waits.length);
        for (int i = 0; i < waits.length; i++) {
            int task = i;
            long submitted = System.nanoTime();
            fixed.executor.execute(() -> {
                waits[task] = System.nanoTime() - submitted;
                Work.burn(5_000);
                done.countDown();
            });
            if (i % 10 == 9) {
                LockSupport.parkNanos(200_000);
            }
        }
        done.await();
        reading.figure = percentile(waits, 99);
    }

    /** The median over 2,000 timers that are due within 300 ms. */
    @Benchmark
    public void timerLatenessNanos(Side side, Reading reading) throws InterruptedException {
        ScheduledExecutorService scheduler = side.scheduler(2);
        long[] lateness = new long[2_000];
        for (int i = 0; i < lateness.length; i++) {
            int timer = i;
            long delay = 10_000_000 + i * 7919L % lateness.length * 145_000;
            long due = System.nanoTime() + delay;
            scheduler.schedule(() -> lateness[timer] = System.nanoTime() - due, delay, NANOSECONDS);
        }
        scheduler.shutdown();
        scheduler.awaitTermination(1, MINUTES);
        reading.figure = percentile(lateness, 50);
    }

    /** All threads' CPU time, the submitter's included, at about 2,000 tasks a second. */
    @Benchmark
    public void trickleCpuNanos(Trickled fixed, Reading reading) {
        int tasks = 700;
        long before = cpuNanos(true);
        for (int i = 0; i < tasks; i++) {
            fixed.executor.execute(Work::nothing);
            LockSupport.parkNanos(450_000);
        }
        reading.figure = (double) (cpuNanos(true) - before) / tasks;
    }

    /** The workers' CPU time over 300 ms, starting 50 ms after a flood. */
    @Benchmark
    public void restingCpuNanos(Side side, Reading reading) throws InterruptedException {
        ExecutorService executor = side.fixed(8);
        Work.flood(executor, 1_000, Work::nothing);
        Thread.sleep(50);
        long before = cpuNanos(false);
        Thread.sleep(300);
        reading.figure = (double) (cpuNanos(false) - before);
        executor.shutdown();
        executor.awaitTermination(1, MINUTES);
    }

    @Benchmark
    @Warmup(iterations = 0)
    @Measurement(iterations = 1)
    public void bytesPerQueuedFuture(Side side, Reading reading) {
        ExecutorService executor = side.fixed(1);
        executor.submit(() -> new CountDownLatch(1).await(1, HOURS));
        reading.figure = bytesEach(() -> executor.submit(() -> 1));
        executor.shutdownNow();
    }

    @Benchmark
    @Warmup(iterations = 0)
    @Measurement(iterations = 1)
    public void bytesPerTimer(Side side, Reading reading) {
        ScheduledExecutorService scheduler = side.scheduler(1);
        reading.figure = bytesEach(() -> scheduler.schedule(Work::nothing, 1, HOURS));
        scheduler.shutdownNow();
    }

    private static double bytesEach(Runnable addOne) {
        long before = liveBytes();
        for (int i = 0; i < MANY; i++) {
            addOne.run();
        }
        return (double) (liveBytes() - before) / MANY;
    }

    private static long liveBytes() {
        System.gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }

    private static long cpuNanos(boolean everyThread) {
        return Arrays.stream(THREADS.getThreadInfo(THREADS.getAllThreadIds()))
                .filter(thread ->
                        thread != null && (everyThread || thread.getThreadName().startsWith("pool")))
                .mapToLong(thread -> THREADS.getThreadCpuTime(thread.getThreadId()))
                .sum();
    }

    private static double percentile(long[] samples, int percent) {
        Arrays.sort(samples);
        return (double) samples[samples.length * percent / 100];
    }
}
