package dev.poolcraft.queue;

import dev.poolcraft.policy.AbortPolicy;
import dev.poolcraft.testkit.layering.LayeringRules;

class Kata07LayeringTest extends LayeringRules {
    Kata07LayeringTest() {
        super(ArrayQueue.class, AbortPolicy.class);
    }
}
