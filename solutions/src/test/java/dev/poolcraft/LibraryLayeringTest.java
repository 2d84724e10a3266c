package dev.poolcraft;

import dev.poolcraft.testkit.layering.LayeringRules;

/** The katas' rules on the whole library, where a cycle or an import that points up could compile. */
class LibraryLayeringTest extends LayeringRules {
    LibraryLayeringTest() {
        super(ThreadPool.class);
    }
}
