/**
 * Reads and edits the layers' Java source. JavaParser only says where things are; every change is a splice into the
 * original text, so nothing else in a file moves.
 *
 * <p>{@code Reference} cuts starters from the finished code, {@code Catalogue} applies slips and right answers to it,
 * {@code StepRewriter} copies a step's methods into a learner's file, {@code GapFinder} finds them there, and
 * {@code Merge} brings a course update into that file.
 */
@NullMarked
package dev.poolcraft.kata.source;

import org.jspecify.annotations.NullMarked;
