/** Starts, talks to and kills the child JVMs that compile and run code. */
@NullMarked
package dev.poolcraft.kata.jvm;

import org.jspecify.annotations.NullMarked;
