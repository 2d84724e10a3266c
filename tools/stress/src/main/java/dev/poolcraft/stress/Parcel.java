package dev.poolcraft.stress;

import java.util.concurrent.Delayed;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** An element that is always due. Its content is a plain field, so a reader sees 0 unless it was safely published. */
final class Parcel implements Delayed {
    int content;

    Parcel(int content) {
        this.content = content;
    }

    /** Returns -1 for no parcel. */
    static int contentOf(@Nullable Parcel parcel) {
        return parcel == null ? -1 : parcel.content;
    }

    @Override
    public long getDelay(TimeUnit unit) {
        return 0;
    }

    @Override
    public int compareTo(Delayed other) {
        return Long.signum(-other.getDelay(TimeUnit.NANOSECONDS));
    }
}
