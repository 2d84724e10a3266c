package dev.poolcraft.kata.source;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.Kata;
import dev.poolcraft.kata.course.Step;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The katas' files as the learner first saw them: cut from the reference or, in an edition, read from its handout.
 * Safe to share.
 */
public final class Starters {
    private final Course course;
    private final Map<Kata, Sources> byKata = new ConcurrentHashMap<>();

    @GuardedBy("this")
    private @Nullable Reference reference;

    public Starters(Course course) {
        this.course = course;
    }

    public Sources of(Kata kata) {
        return byKata.computeIfAbsent(
                kata,
                key -> reference()
                        .map(finished -> finished.starters(kata))
                        .orElseGet(() -> new Sources(Handout.read(course).of(kata))));
    }

    /** The files that hold the step's gaps. */
    public List<SourceFile> holding(Step step) {
        return of(course.kataOf(step)).holding(step);
    }

    /** A student edition has none. */
    public synchronized Optional<Reference> reference() {
        if (reference == null && course.hasReference()) {
            reference = Reference.load(course);
        }
        return Optional.ofNullable(reference);
    }
}
