/** Four blocking queues. The choice of queue decides what kind of pool the layers below become. */
@NullMarked
package dev.poolcraft.queue;

import org.jspecify.annotations.NullMarked;
