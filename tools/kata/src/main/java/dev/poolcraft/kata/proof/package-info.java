/** Proves that the course's tests accept what is right and refuse what is wrong. */
@NullMarked
package dev.poolcraft.kata.proof;

import org.jspecify.annotations.NullMarked;
