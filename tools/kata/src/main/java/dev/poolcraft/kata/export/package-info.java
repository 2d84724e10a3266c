/** Writes student editions of the course. */
@NullMarked
package dev.poolcraft.kata.export;

import org.jspecify.annotations.NullMarked;
