package dev.poolcraft.testkit.layering.sample.executor;

import java.util.concurrent.LinkedBlockingQueue;

/** Allowed: queues are rebuilt only further up. */
public class BorrowsAQueue {
    public LinkedBlockingQueue<String> queue;
}
