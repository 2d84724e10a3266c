package dev.poolcraft.testkit.layering.sample.worker;

import dev.poolcraft.testkit.layering.sample.ctl.Ctl;
import dev.poolcraft.testkit.layering.sample.ctl.CtlBits;

/** Gets at the packed int in both ways. */
public class Unpacks {
    public CtlBits bits;

    public int read(Ctl ctl) {
        return ctl.word.get();
    }
}
