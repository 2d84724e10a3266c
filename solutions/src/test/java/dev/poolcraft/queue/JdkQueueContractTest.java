package dev.poolcraft.queue;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** The JDK's own queue passes the suites, which shows that they ask for nothing untrue. */
class JdkQueueContractTest extends BoundedFifoQueueContract {

    @Override
    protected BlockingQueue<Item> newQueue(int capacity) {
        return new LinkedBlockingQueue<>(capacity);
    }
}
