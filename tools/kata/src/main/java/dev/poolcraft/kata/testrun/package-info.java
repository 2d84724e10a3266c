/** Runs a test class in a child JVM, so that nothing the code under test does can take the runner down. */
@NullMarked
package dev.poolcraft.kata.testrun;

import org.jspecify.annotations.NullMarked;
