package dev.poolcraft.queue;

import dev.poolcraft.policy.AbortPolicy;
import dev.poolcraft.testkit.LayeringRules;

class Kata07LayeringTest extends LayeringRules {
    Kata07LayeringTest() {
        super(ArrayQueue.class, AbortPolicy.class);
    }
}
