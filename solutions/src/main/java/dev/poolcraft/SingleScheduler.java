package dev.poolcraft;

import dev.poolcraft.policy.AbortPolicy;
import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;

/** A scheduler whose users may rely on its tasks never overlapping, because nobody can give it a second thread. */
final class SingleScheduler extends ScheduledThreadPool {

    SingleScheduler(@Nullable ThreadFactory threads) {
        super(1, threads, new AbortPolicy(), PeriodicOptions.DEFAULT, new LastWorkerSleep());
    }

    @Override
    public void resize(int corePoolSize, int maximumPoolSize) {
        throw cannotResize();
    }

    @Override
    public void setCorePoolSize(int corePoolSize) {
        throw cannotResize();
    }

    @Override
    public void setMaximumPoolSize(int maximumPoolSize) {
        throw cannotResize();
    }

    private static UnsupportedOperationException cannotResize() {
        return new UnsupportedOperationException("A single-thread scheduler cannot be resized; use Pools.scheduled");
    }
}
