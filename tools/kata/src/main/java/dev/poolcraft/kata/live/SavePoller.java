package dev.poolcraft.kata.live;

import dev.poolcraft.kata.compile.Fingerprint;
import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.UserError;
import dev.poolcraft.kata.source.Sources;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Optional;
import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;

/**
 * Sees saves by reading the learner's files again and again. File events do not cross into WSL or out of a shared
 * folder, and modification times there can be too coarse to tell two saves apart.
 */
public final class SavePoller {
    private static final Duration SHORTEST_PAUSE = Duration.ofMillis(40);
    private static final Duration SETTLING_PAUSE = Duration.ofMillis(10);

    /** On a slow file system, looking takes no more than this share of the time. */
    private static final int PAUSE_PER_LOOK = 5;

    /** The learner's files, or why they cannot be read. */
    public record Snapshot(@Nullable Sources sources, String problem) {}

    private final Course course;
    private @Nullable Snapshot reported;
    private @Nullable Snapshot latest;
    private Duration pause = Duration.ZERO;

    public SavePoller(Course course) {
        this.course = course;
    }

    /** The files, if they have changed. It takes two looks that agree, because an editor empties a file to save it. */
    public Optional<Snapshot> look() {
        long start = System.nanoTime();
        Snapshot now = read();
        boolean settled = now.equals(latest);
        latest = now;
        Duration share = Duration.ofNanos(System.nanoTime() - start).multipliedBy(PAUSE_PER_LOOK);
        pause = settled ? ObjectUtils.max(SHORTEST_PAUSE, share) : SETTLING_PAUSE;
        if (!settled || now.equals(reported)) {
            return Optional.empty();
        }
        reported = now;
        return Optional.of(now);
    }

    /** The version of the files, as soon as it is not the known one; or the known one, once the time is up. */
    public String awaitOtherThan(String known, Duration limit) throws InterruptedException {
        for (long start = System.nanoTime(); System.nanoTime() - start < limit.toNanos(); ) {
            String version = look().map(SavePoller::versionOf).orElse(known);
            if (!version.equals(known)) {
                return version;
            }
            Thread.sleep(pause.toMillis());
        }
        return known;
    }

    private static String versionOf(Snapshot snapshot) {
        Sources sources = snapshot.sources();
        return sources == null ? new Fingerprint().add(snapshot.problem()).finish() : versionOf(sources);
    }

    /** A word that is the same exactly when the files are. */
    public static String versionOf(Sources sources) {
        Fingerprint fingerprint = new Fingerprint();
        sources.files().forEach(file -> fingerprint.add(file.path()).add(file.text()));
        return fingerprint.finish();
    }

    private Snapshot read() {
        try {
            return new Snapshot(Sources.ofLearner(course), "");
        } catch (UserError | UncheckedIOException e) {
            return new Snapshot(null, String.valueOf(e.getMessage()));
        }
    }

    /** The files at the last look, if they could be read. */
    public Optional<Sources> latest() {
        return Optional.ofNullable(latest).map(Snapshot::sources);
    }

    /** How long to wait before the next look. */
    public Duration pause() {
        return pause;
    }

    /** Makes the next look report the files, changed or not. */
    public void forget() {
        reported = null;
    }
}
