/**
 * The child JVMs, which keep whatever some code does away from the runner. A program that runs once goes through
 * {@code ChildJvm}. The compiler and the tests each stay warm in a {@code JvmPool}.
 */
@NullMarked
package dev.poolcraft.kata.jvm;

import org.jspecify.annotations.NullMarked;
