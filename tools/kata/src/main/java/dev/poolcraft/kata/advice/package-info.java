/** Where to look after a failure: the gaps of the step, the usual mistakes, and the earlier answers that took part. */
@NullMarked
package dev.poolcraft.kata.advice;

import org.jspecify.annotations.NullMarked;
