/** What the course's tests are built on. Start at {@link dev.poolcraft.testkit.ConcurrencyFixture}. */
@NullMarked
package dev.poolcraft.testkit;

import org.jspecify.annotations.NullMarked;
