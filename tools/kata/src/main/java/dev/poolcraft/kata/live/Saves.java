package dev.poolcraft.kata.live;

import dev.poolcraft.kata.advice.ReferenceEdits;
import dev.poolcraft.kata.compile.Fingerprint;
import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.UserError;
import dev.poolcraft.kata.source.SourceFile;
import dev.poolcraft.kata.source.Sources;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;

/**
 * Sees saves by reading the learner's files again and again. File events do not cross into WSL or out of a shared
 * folder, and modification times there can be too coarse to tell two saves apart.
 */
public final class Saves {
    private static final Duration SHORTEST_PAUSE = Duration.ofMillis(40);
    private static final Duration SETTLING_PAUSE = Duration.ofMillis(10);

    /** On a slow file system, looking takes no more than this share of the time. */
    private static final int PAUSE_PER_LOOK = 5;

    /** The learner's files, or why they cannot be read. */
    public record Snapshot(@Nullable Sources sources, String problem) {}

    private final Course course;
    private final Map<String, Long> referenceTimes = new HashMap<>();
    private @Nullable Snapshot reported;
    private @Nullable Snapshot latest;
    private Duration pause = Duration.ZERO;

    public Saves(Course course) {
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
            String version = look().map(Saves::versionOf).orElse(known);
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

    /** How long to wait before the next look. */
    public Duration pause() {
        return pause;
    }

    /** Makes the next look report the files, changed or not. */
    public void forget() {
        reported = null;
    }

    /** A notice, if the twin of one of the learner's files has been saved in {@code solutions} since the last call. */
    public Optional<String> savedInReference() {
        Sources sources = latest == null ? null : latest.sources();
        Optional<String> notice = Optional.empty();
        for (SourceFile file : sources == null ? List.<SourceFile>of() : sources.files()) {
            long time = course.referenceSources(file.kata())
                    .resolve(file.path())
                    .toFile()
                    .lastModified();
            Long before = referenceTimes.put(file.path(), time);
            if (before != null && before != time) {
                notice = ReferenceEdits.notice(course, file.kata(), file.path());
            }
        }
        return notice;
    }
}
