/** jcstress tests, which meet the reordering of real compilers and processors. An outcome that a test does not list is forbidden. */
@NullMarked
package dev.poolcraft.stress;

import org.jspecify.annotations.NullMarked;
