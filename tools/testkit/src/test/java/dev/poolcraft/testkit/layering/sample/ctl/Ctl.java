package dev.poolcraft.testkit.layering.sample.ctl;

import java.util.concurrent.atomic.AtomicInteger;

/** May use its bits, but gives its word away. */
public class Ctl {
    public final AtomicInteger word = new AtomicInteger();
    public CtlBits bits;
}
