package dev.poolcraft.ctl;

import dev.poolcraft.executor.Counter;

public final class Tickets {
    private final Counter issued = new Counter();

    public String next() {
        return "ticket " + issued.increment();
    }
}
