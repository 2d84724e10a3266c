/** Reads the lessons: hints for the learner, and checks that keep the course's Markdown true. */
@NullMarked
package dev.poolcraft.kata.lesson;

import org.jspecify.annotations.NullMarked;
