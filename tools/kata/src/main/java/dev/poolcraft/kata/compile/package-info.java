/** A resident javac, in a child JVM, that compiles the same sources only once. */
@NullMarked
package dev.poolcraft.kata.compile;

import org.jspecify.annotations.NullMarked;
