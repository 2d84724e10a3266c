/** Turns a finished run into a trace, with the source of the lines that it went through. */
@NullMarked
package dev.poolcraft.race.capture;

import org.jspecify.annotations.NullMarked;
