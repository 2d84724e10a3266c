package dev.poolcraft.internal.reporting;

import static java.util.concurrent.TimeUnit.MINUTES;

import dev.poolcraft.Failure;
import dev.poolcraft.FailureListener;
import java.lang.System.Logger.Level;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** The default listener; see {@link FailureListener#logging}. An outage fails every task, so it rations its lines. */
public final class FailureLog implements FailureListener {
    private static final int LINES_A_MINUTE = 10;

    private final LongSupplier nanoClock;
    private final Map<Failure.Kind, Ration> rations = new EnumMap<>(Failure.Kind.class);

    public FailureLog(LongSupplier nanoClock) {
        this.nanoClock = nanoClock;
    }

    /** Returns the library's logger. Not a constant, so that a pool in which nothing fails starts no logging system. */
    public static System.Logger logger() {
        return System.getLogger("dev.poolcraft");
    }

    @Override
    public void onFailure(Failure failure) {
        String note = switch (failure.kind()) {
            case UNCAUGHT -> null;
            case PERIODIC_STOPPED -> "";
            default -> takeLine(failure.kind());
        };
        if (note != null) {
            Level level = failure.kind() == Failure.Kind.IN_FUTURE ? Level.INFO : Level.WARNING;
            logger().log(level, () -> failure + note, failure.cause());
        }
    }

    /** Returns what to add to the line, or null if there is no line to be had. */
    private synchronized @Nullable String takeLine(Failure.Kind kind) {
        long now = nanoClock.getAsLong();
        Ration ration = rations.get(kind);
        long leftOut = 0;
        if (ration == null || now - ration.since >= MINUTES.toNanos(1)) {
            leftOut = ration == null ? 0 : ration.asked - LINES_A_MINUTE;
            ration = new Ration(now);
            rations.put(kind, ration);
        }
        ration.asked++;
        if (ration.asked >= LINES_A_MINUTE) {
            return ration.asked == LINES_A_MINUTE ? " (for up to a minute, more of this kind are only counted)" : null;
        }
        return leftOut > 0 ? " (" + leftOut + " earlier ones of this kind were not logged)" : "";
    }

    private static final class Ration {
        final long since;
        long asked;

        Ration(long since) {
            this.since = since;
        }
    }
}
