/** Grades a cohort's submissions against the course's own tests. */
@NullMarked
package dev.poolcraft.kata.grade;

import org.jspecify.annotations.NullMarked;
