package dev.poolcraft.race;

import dev.poolcraft.race.model.ScheduledRace;
import dev.poolcraft.race.run.Carriers;
import dev.poolcraft.race.run.Program;
import dev.poolcraft.race.run.Run;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Plays one scenario's runs, several at once if that is allowed. Each run makes its own objects, so all that they can
 * share is static state. Once a run has changed any, they take turns.
 */
final class RunPlayer {
    /** So many runs that waiting for the last of them costs little, and so few that their outcomes fit in memory. */
    private static final int BATCH = 256;

    /** Says that runs which overlapped may have disturbed each other, so their outcomes cannot be trusted. */
    static final class Interference extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    private final ScheduledRace.Body scenario;
    private final Program program;
    private final List<Carriers> carriers;
    /** The run that each thread is playing, if any. */
    private final AtomicReferenceArray<@Nullable Run> latest;

    private volatile boolean overlapped;
    private volatile boolean stopped;

    RunPlayer(ScheduledRace.Body scenario, Program program, int parallelism) {
        this.scenario = scenario;
        this.program = program;
        this.carriers = Stream.generate(Carriers::new).limit(parallelism).toList();
        this.latest = new AtomicReferenceArray<>(parallelism);
    }

    /** Starts the thread on which runs may be played. */
    <T> Future<T> start(Callable<T> search) {
        FutureTask<T> result = new FutureTask<>(search);
        carriers.get(0).execute(result);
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
            int player = i;
            others.add(CompletableFuture.runAsync(() -> batch.playShare(player), carriers.get(player)));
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

        void playShare(int player) {
            while (!cutShort) {
                int index = taken.getAndIncrement();
                if (index >= outcomes.length) {
                    return;
                }
                outcomes[index] = Outcome.of(play(player, newRun.apply(index)));
                if (!outcomes[index].passed() || stopped || program.statics.everChanged()) {
                    cutShort = true;
                }
            }
        }
    }

    void play(Run run) {
        play(0, run);
    }

    private Run play(int player, Run run) {
        latest.set(player, run);
        try {
            ScheduledRace.play(run, scenario);
            return run;
        } finally {
            latest.set(player, null);
        }
    }

    int parallelism() {
        return latest.length();
    }

    @Nullable
    Run latestOf(int player) {
        return latest.get(player);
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
        for (int player = 0; player < parallelism(); player++) {
            Run run = latest.get(player);
            if (run != null) {
                run.abandon();
            }
            carriers.get(player).close();
        }
    }
}
