/** Layer 05: how a worker gets its next task, and when it leaves. */
@NullMarked
package dev.poolcraft.fetch;

import org.jspecify.annotations.NullMarked;
