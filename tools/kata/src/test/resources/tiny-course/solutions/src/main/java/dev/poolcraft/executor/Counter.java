package dev.poolcraft.executor;

import java.util.concurrent.atomic.AtomicInteger;

public final class Counter {
    private final AtomicInteger count = new AtomicInteger();

    public static int sum(int first, int second) {
        return first + second;
    }

    public int increment() {
        return count.incrementAndGet();
    }

    public int get() {
        return count.get();
    }
}
