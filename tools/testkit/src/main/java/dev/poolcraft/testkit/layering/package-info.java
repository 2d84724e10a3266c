/** The ArchUnit rules that every kata and the library must keep. */
@NullMarked
package dev.poolcraft.testkit.layering;

import org.jspecify.annotations.NullMarked;
