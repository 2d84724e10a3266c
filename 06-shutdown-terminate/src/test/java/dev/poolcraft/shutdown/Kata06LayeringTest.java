package dev.poolcraft.shutdown;

import dev.poolcraft.testkit.LayeringRules;

class Kata06LayeringTest extends LayeringRules {
    Kata06LayeringTest() {
        super(Termination.class);
    }
}
