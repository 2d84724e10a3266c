/** The pools that applications use: start with {@link dev.poolcraft.Pools} or {@link dev.poolcraft.ThreadPool}. */
@NullMarked
package dev.poolcraft;

import org.jspecify.annotations.NullMarked;
