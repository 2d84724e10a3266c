package dev.poolcraft.executor;

import dev.poolcraft.testkit.layering.LayeringRules;

class Kata01LayeringTest extends LayeringRules {
    Kata01LayeringTest() {
        super(TaskFuture.class);
    }
}
