package dev.poolcraft.kata.live;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.poolcraft.kata.engine.Check;
import dev.poolcraft.kata.engine.Progress;
import dev.poolcraft.kata.source.Sources;
import dev.poolcraft.kata.verdict.Failure;
import dev.poolcraft.kata.verdict.Verdict;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/**
 * Runs a check once for all who ask at the same time, as the watch and a page do after a save. A race fails the same
 * way every time, so the latest is kept for the player.
 */
public final class SharedVerdicts {
    private record Asked(Sources sources, Check check, FutureTask<Verdict> verdict) {}

    private final Progress progress;

    @GuardedBy("this")
    private @Nullable Asked latest;

    public SharedVerdicts(Progress progress) {
        this.progress = progress;
    }

    public Progress progress() {
        return progress;
    }

    public Verdict of(Sources sources, Check check) {
        Asked asked = ask(sources, check);
        boolean keep = false;
        try {
            // Only the first caller's run does anything.
            asked.verdict().run();
            Verdict verdict = asked.verdict().get();
            Failure failure = verdict.failure();
            keep = failure != null && failure.trace() != null;
            return verdict;
        } catch (ExecutionException e) {
            if (e.getCause() instanceof CancellationException
                    && !Thread.currentThread().isInterrupted()) {
                // The caller that was running the check has given up on it, but this one has not.
                return progress.verdict(sources, check);
            }
            throw ExceptionUtils.asRuntimeException(e.getCause());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("Interrupted while waiting for " + check);
        } finally {
            if (!keep) {
                forget(asked);
            }
        }
    }

    private synchronized Asked ask(Sources sources, Check check) {
        if (latest == null || !latest.check().equals(check) || !latest.sources().equals(sources)) {
            latest = new Asked(sources, check, new FutureTask<>(() -> progress.verdict(sources, check)));
        }
        return latest;
    }

    private synchronized void forget(Asked asked) {
        if (asked.equals(latest)) {
            latest = null;
        }
    }

    /** Makes the next call run its check again. */
    public synchronized void forget() {
        latest = null;
    }
}
