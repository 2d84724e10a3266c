/** What came of compiling and testing some code. */
@NullMarked
package dev.poolcraft.kata.verdict;

import org.jspecify.annotations.NullMarked;
