package dev.poolcraft.shutdown;

import dev.poolcraft.testkit.layering.LayeringRules;

class Kata06LayeringTest extends LayeringRules {
    Kata06LayeringTest() {
        super(Termination.class);
    }
}
