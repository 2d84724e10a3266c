package dev.poolcraft.testkit.sample.worker;

import dev.poolcraft.testkit.sample.ctl.Ctl;
import dev.poolcraft.testkit.sample.ctl.CtlBits;

/** Gets at the packed int in both ways. */
public class Unpacks {
    public CtlBits bits;

    public int read(Ctl ctl) {
        return ctl.word.get();
    }
}
