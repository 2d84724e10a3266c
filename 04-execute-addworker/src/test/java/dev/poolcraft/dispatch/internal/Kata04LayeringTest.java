package dev.poolcraft.dispatch.internal;

import dev.poolcraft.testkit.layering.LayeringRules;

class Kata04LayeringTest extends LayeringRules {
    Kata04LayeringTest() {
        super(Dispatcher.class);
    }
}
