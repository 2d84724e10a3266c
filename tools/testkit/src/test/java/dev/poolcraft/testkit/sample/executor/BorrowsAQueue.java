package dev.poolcraft.testkit.sample.executor;

import java.util.concurrent.LinkedBlockingQueue;

/** Allowed: queues are rebuilt only further up. */
public class BorrowsAQueue {
    public LinkedBlockingQueue<String> queue;
}
