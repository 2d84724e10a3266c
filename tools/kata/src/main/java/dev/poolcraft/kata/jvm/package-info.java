/** Runs untested code in a child JVM, so that nothing it does can take the runner down. */
@NullMarked
package dev.poolcraft.kata.jvm;

import org.jspecify.annotations.NullMarked;
