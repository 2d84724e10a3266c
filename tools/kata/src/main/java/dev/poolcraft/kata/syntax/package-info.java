/**
 * Finds the parts of a Java file, and edits it. JavaParser only says where things are: every change is a splice into the
 * original text, so nothing else in the file moves.
 */
@NullMarked
package dev.poolcraft.kata.syntax;

import org.jspecify.annotations.NullMarked;
