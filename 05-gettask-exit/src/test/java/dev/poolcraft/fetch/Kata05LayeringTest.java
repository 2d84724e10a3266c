package dev.poolcraft.fetch;

import dev.poolcraft.testkit.layering.LayeringRules;

class Kata05LayeringTest extends LayeringRules {
    Kata05LayeringTest() {
        super(TaskFetcher.class);
    }
}
