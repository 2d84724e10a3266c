/**
 * The race explorer: runs a small scenario on real classes, one thread at a time, under every
 * schedule up to a bound. Start at {@link dev.poolcraft.testkit.race.RaceTest}; docs/races.md gives
 * the method and its limits.
 */
@NullMarked
package dev.poolcraft.testkit.race;

import org.jspecify.annotations.NullMarked;
