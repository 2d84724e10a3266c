package dev.poolcraft.worker;

import dev.poolcraft.testkit.layering.LayeringRules;

class Kata03LayeringTest extends LayeringRules {
    Kata03LayeringTest() {
        super(Worker.class);
    }
}
