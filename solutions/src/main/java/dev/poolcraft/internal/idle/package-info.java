/** Ways for an idle worker to wait, so that spare ones expire and the last one sleeps. */
@NullMarked
package dev.poolcraft.internal.idle;

import org.jspecify.annotations.NullMarked;
