/** What a pool tells of itself: its failures, its times and what each worker is running. */
@NullMarked
package dev.poolcraft.internal.reporting;

import org.jspecify.annotations.NullMarked;
