package dev.poolcraft.testkit.layering.sample.worker;

import dev.poolcraft.testkit.Gap;
import dev.poolcraft.testkit.layering.sample.executor.LooksUp;

/** Allowed, gap and all. */
public class LooksDown {
    public LooksUp below() {
        throw Gap.open("03.1");
    }
}
