/** The layers' sources in any state: the reference, the starters cut from it, a catalogue entry, or the learner's. */
@NullMarked
package dev.poolcraft.kata.source;

import org.jspecify.annotations.NullMarked;
