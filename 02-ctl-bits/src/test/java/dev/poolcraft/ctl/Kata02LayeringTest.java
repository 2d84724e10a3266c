package dev.poolcraft.ctl;

import dev.poolcraft.testkit.LayeringRules;

class Kata02LayeringTest extends LayeringRules {
    Kata02LayeringTest() {
        super(Ctl.class);
    }
}
