package dev.poolcraft.ctl;

import dev.poolcraft.testkit.layering.LayeringRules;

class Kata02LayeringTest extends LayeringRules {
    Kata02LayeringTest() {
        super(Ctl.class);
    }
}
