/** What goes round a task that is decorated or timed, and how that is hidden from users. */
@NullMarked
package dev.poolcraft.internal.wrapping;

import org.jspecify.annotations.NullMarked;
