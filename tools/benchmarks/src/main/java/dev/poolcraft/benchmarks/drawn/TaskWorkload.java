package dev.poolcraft.benchmarks.drawn;

import dev.poolcraft.Pools;
import dev.poolcraft.executor.internal.Deadline;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.stream.IntStream;
import org.openjdk.jmh.infra.Blackhole;

/**
 * Each submitter hands in a burst of tasks, waits for it to end, and does so again. A task goes through one pool for
 * each stage. A pool that is full has the caller run the task.
 */
record TaskWorkload(
        Kind kind, int submitters, int workers, int taskNanos, int burst, int bound, int stages, boolean futures)
        implements Workload {

    static TaskWorkload draw(SplittableRandom random, Kind kind) {
        return new TaskWorkload(
                kind,
                Workload.oneOf(random, 1, 1, 2, 3, 4),
                Workload.oneOf(random, 1, 2, 2, 4, 8, 16, 64),
                kind == Kind.TINY_TASKS ? random.nextInt(200) : Workload.logUniform(random, 200, 20_000),
                Workload.logUniform(random, 16, kind == Kind.TINY_TASKS ? 50_000 : 2_000),
                Workload.oneOf(random, Pools.UNBOUNDED, Pools.UNBOUNDED, Workload.logUniform(random, 16, 10_000)),
                Workload.oneOf(random, 1, 1, 1, 2, 3),
                random.nextInt(4) == 0);
    }

    @Override
    public Optional<Trial> on(Contender contender, double tokensANano) {
        List<ExecutorService> pools = IntStream.range(0, stages)
                .mapToObj(stage -> contender.pool(workers, bound))
                .flatMap(Optional::stream)
                .toList();
        return pools.isEmpty() ? Optional.empty() : Optional.of(new Bursts(pools, Math.round(taskNanos * tokensANano)));
    }

    @Override
    public String toString() {
        return "%d to %d, %,d ns, bursts of %,d".formatted(submitters, workers, taskNanos, burst)
                + (bound == Pools.UNBOUNDED ? "" : ", bound %,d".formatted(bound))
                + (stages == 1 ? "" : ", " + stages + " stages")
                + (futures ? ", futures" : "");
    }

    private final class Bursts implements Trial {
        private final List<ExecutorService> pools;
        private final long tokens;

        Bursts(List<ExecutorService> pools, long tokens) {
            this.pools = pools;
            this.tokens = tokens;
        }

        @Override
        public long submitUntil(Deadline end, SplittableRandom random) throws InterruptedException {
            long tasks = 0;
            do {
                CountDownLatch done = new CountDownLatch(burst);
                Runnable task = stage(0, done);
                for (int i = 0; i < burst; i++) {
                    handTo(0, task);
                }
                done.await();
                tasks += (long) burst * stages;
            } while (!end.hasPassed());
            return tasks;
        }

        private Runnable stage(int stage, CountDownLatch done) {
            Runnable next = stage + 1 == stages ? null : stage(stage + 1, done);
            return () -> {
                Blackhole.consumeCPU(tokens);
                if (next == null) {
                    done.countDown();
                } else {
                    handTo(stage + 1, next);
                }
            };
        }

        @SuppressWarnings("FutureReturnValueIgnored") // The latch says when the burst has ended.
        private void handTo(int stage, Runnable task) {
            if (futures) {
                pools.get(stage).submit(task);
            } else {
                pools.get(stage).execute(task);
            }
        }

        @Override
        public void close() {
            pools.forEach(ExecutorService::shutdownNow);
        }
    }
}
