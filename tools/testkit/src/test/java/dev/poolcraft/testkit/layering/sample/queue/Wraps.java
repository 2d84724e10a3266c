package dev.poolcraft.testkit.layering.sample.queue;

import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;

/** Borrows what it should build. */
public class Wraps {
    public LinkedBlockingQueue<String> queue;
    public Object factory = Executors.defaultThreadFactory();
}
