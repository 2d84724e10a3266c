package dev.poolcraft.benchmarks.drawn;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.poolcraft.executor.internal.Deadline;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Runs every workload on one contender, in a JVM of its own, and prints each seed with its nanoseconds a task. One JVM
 * for all the workloads, as in a service, keeps the compiler from fitting the code to any one of them.
 */
final class Fork {
    private static final long WARM_UP_MILLIS = 100;
    private static final long MEASURED_MILLIS = 200;

    private Fork() {}

    /** Takes the contender, the processor's speed in tokens a nanosecond, and the seeds. */
    public static void main(String[] args) throws Exception {
        Contender contender = Contender.valueOf(args[0]);
        double tokensANano = Double.parseDouble(args[1]);
        long[] seeds = Stream.of(args).skip(2).mapToLong(Long::parseLong).toArray();
        // A first pass gets all the code compiled, so that the first seeds are measured like the last.
        for (boolean measured : new boolean[] {false, true}) {
            for (long seed : seeds) {
                Workload workload = Workload.draw(seed);
                Optional<Workload.Trial> possible = workload.on(contender, tokensANano);
                if (possible.isEmpty()) {
                    continue;
                }
                try (Workload.Trial trial = possible.get()) {
                    nanosATask(workload, trial, measured ? WARM_UP_MILLIS / 2 : WARM_UP_MILLIS);
                    if (measured) {
                        System.out.println(seed + " " + nanosATask(workload, trial, MEASURED_MILLIS));
                    }
                }
            }
        }
    }

    private static double nanosATask(Workload workload, Workload.Trial trial, long millis) throws Exception {
        long start = System.nanoTime();
        Deadline end = Deadline.after(millis, MILLISECONDS);
        List<FutureTask<Long>> submitters = IntStream.range(0, workload.submitters())
                .mapToObj(i -> new FutureTask<>(() -> trial.submitUntil(end, new SplittableRandom(i))))
                .toList();
        submitters.forEach(submitter -> new Thread(submitter).start());
        long tasks = 0;
        for (FutureTask<Long> submitter : submitters) {
            tasks += submitter.get();
        }
        return (double) (System.nanoTime() - start) / (double) tasks;
    }
}
