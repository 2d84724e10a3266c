/** Mutation testing of the katas' tests. */
@NullMarked
package dev.poolcraft.mutants;

import org.jspecify.annotations.NullMarked;
