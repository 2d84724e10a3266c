package dev.poolcraft.race;

import dev.poolcraft.race.model.ScheduledRace;
import dev.poolcraft.race.run.CarrierPool;
import dev.poolcraft.race.run.Outcome;
import dev.poolcraft.race.run.Program;
import dev.poolcraft.race.run.Run;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.function.ThrowingSupplier;

/**
 * Plays one scenario's runs, several at once if that is allowed. Each run makes its own objects, so all that they can
 * share is static state. Once a run has changed any, they take turns.
 */
final class RunExecutor {
    /** So many runs that waiting for the last of them costs little, and so few that their outcomes fit in memory. */
    private static final int BATCH = 256;

    /** Says that runs which overlapped may have disturbed each other, so their outcomes cannot be trusted. */
    static final class Interference extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    private final ScheduledRace.Body scenario;
    private final Program program;
    private final List<CarrierPool> pools;
    /** The run that each thread is playing, if any. */
    private final AtomicReferenceArray<@Nullable Run> playing;

    private volatile boolean overlapped;
    private volatile boolean stopped;

    RunExecutor(ScheduledRace.Body scenario, Program program, int parallelism) {
        this.scenario = scenario;
        this.program = program;
        this.pools = Stream.generate(CarrierPool::new).limit(parallelism).toList();
        this.playing = new AtomicReferenceArray<>(parallelism);
    }

    /** Starts the thread on which runs may be played. */
    <T> Future<T> start(ThrowingSupplier<T> search) {
        CompletableFuture<T> result = new CompletableFuture<>();
        pools.get(0).execute(() -> {
            try {
                result.complete(search.get());
            } catch (Throwable thrown) {
                result.completeExceptionally(thrown);
            }
        });
        return result;
    }

    /** How many runs are worth handing to {@link #playAll} now. */
    int batchSize() {
        return parallelism() == 1 || program.statics.everChanged() ? 1 : BATCH;
    }

    /** Plays runs 0 to {@code count - 1} and returns their outcomes in order. After a failure it may end early. */
    List<Outcome> playAll(int count, IntFunction<Run> newRun) {
        if (count == 1) {
            return List.of(Outcome.of(play(0, newRun.apply(0))));
        }
        overlapped = true;
        Batch batch = new Batch(count, newRun);
        List<CompletableFuture<Void>> others = new ArrayList<>();
        for (int i = 1; i < Math.min(count, parallelism()); i++) {
            int worker = i;
            others.add(CompletableFuture.runAsync(() -> batch.playShare(worker), pools.get(worker)));
        }
        batch.playShare(0);
        others.forEach(CompletableFuture::join);
        if (program.statics.everChanged()) {
            throw new Interference();
        }
        return Arrays.asList(batch.outcomes).subList(0, Math.min(count, batch.taken.get()));
    }

    /** Runs are taken in order and always finished, so the outcomes have no gaps. */
    private final class Batch {
        final Outcome[] outcomes;
        final AtomicInteger taken = new AtomicInteger();
        private final IntFunction<Run> newRun;
        private volatile boolean cutShort;

        Batch(int count, IntFunction<Run> newRun) {
            this.outcomes = new Outcome[count];
            this.newRun = newRun;
        }

        void playShare(int worker) {
            while (!cutShort) {
                int index = taken.getAndIncrement();
                if (index >= outcomes.length) {
                    return;
                }
                outcomes[index] = Outcome.of(play(worker, newRun.apply(index)));
                if (!outcomes[index].passed() || stopped || program.statics.everChanged()) {
                    cutShort = true;
                }
            }
        }
    }

    void play(Run run) {
        play(0, run);
    }

    private Run play(int worker, Run run) {
        playing.set(worker, run);
        try {
            if (program.usesRealThreadLocals) {
                CompletableFuture.runAsync(() -> ScheduledRace.play(run, scenario), pools.get(worker))
                        .join();
            } else {
                ScheduledRace.play(run, scenario);
            }
            return run;
        } finally {
            playing.set(worker, null);
        }
    }

    int parallelism() {
        return playing.length();
    }

    @Nullable
    Run runOf(int worker) {
        return playing.get(worker);
    }

    /** Whether two runs have ever been played at once. */
    boolean overlapped() {
        return overlapped;
    }

    boolean stopped() {
        return stopped;
    }

    /** Ends all runs and their carriers, from another thread. */
    void stop() {
        stopped = true;
        for (int worker = 0; worker < parallelism(); worker++) {
            Run run = playing.get(worker);
            if (run != null) {
                run.abandon();
            }
            pools.get(worker).close();
        }
    }
}
