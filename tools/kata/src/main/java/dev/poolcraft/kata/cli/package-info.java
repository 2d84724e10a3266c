/** The runner's commands. Each reads its arguments, calls the other packages and prints the result. */
@NullMarked
package dev.poolcraft.kata.cli;

import org.jspecify.annotations.NullMarked;
