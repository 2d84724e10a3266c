package dev.poolcraft.testkit.sample.worker;

import dev.poolcraft.testkit.Gap;
import dev.poolcraft.testkit.sample.executor.LooksUp;

/** Allowed, gap and all. */
public class LooksDown {
    public LooksUp below() {
        throw Gap.open("03.1");
    }
}
