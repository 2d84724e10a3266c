package dev.poolcraft.kata.grade;

import org.jspecify.annotations.Nullable;

/**
 * What the reports say of one learner.
 *
 * @param movement null if there is no earlier run
 * @param feedback the learner's own page, from the folder of grades
 */
public record Row(Grade grade, @Nullable Movement movement, String feedback) {}
