package dev.poolcraft.stress;

import java.util.concurrent.Delayed;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** An element that is always due. Its content is a plain field, so a reader sees 0 unless it was safely published. */
final class Payload implements Delayed {
    int content;

    Payload(int content) {
        this.content = content;
    }

    /** Returns -1 for no payload. */
    static int contentOf(@Nullable Payload payload) {
        return payload == null ? -1 : payload.content;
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
