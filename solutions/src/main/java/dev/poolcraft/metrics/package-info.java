/** Shows a pool to monitoring tools: JMX, and Micrometer if the application has it. */
@NullMarked
package dev.poolcraft.metrics;

import org.jspecify.annotations.NullMarked;
