/** Turns a trace into the text that a failed race test shows. */
@NullMarked
package dev.poolcraft.race.report;

import org.jspecify.annotations.NullMarked;
