package dev.poolcraft.kata.source;

import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.Kata;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The katas' files as the learner first saw them: cut from the reference or, in an edition, read from its handout.
 * Safe to share.
 */
public final class Starters {
    private final Course course;
    private final Map<Kata, Sources> byKata = new ConcurrentHashMap<>();

    public Starters(Course course) {
        this.course = course;
    }

    public Sources of(Kata kata) {
        return byKata.computeIfAbsent(kata, this::load);
    }

    private Sources load(Kata kata) {
        return course.hasReference()
                ? Reference.load(course).starters(kata)
                : new Sources(Handout.read(course).of(kata));
    }
}
