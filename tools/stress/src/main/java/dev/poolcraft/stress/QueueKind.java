package dev.poolcraft.stress;

import dev.poolcraft.PoolInternals;
import dev.poolcraft.SegmentQueue;
import dev.poolcraft.queue.ArrayQueue;
import dev.poolcraft.queue.DelayHeapQueue;
import dev.poolcraft.queue.HandoffQueue;
import dev.poolcraft.queue.LinkedQueue;
import java.util.concurrent.BlockingQueue;

/** The queues, and the tests that apply to each. jcstress has no parameters, so a system property picks the queue. */
enum QueueKind {
    ARRAY("Queue"),
    LINKED("Queue"),
    SEGMENT("Queue"),
    SPINNING_SEGMENT("QueueWakeUp"),
    DELAY_HEAP("Queue(?!Bound)"),
    HANDOFF("QueueWakeUp");

    static final String PROPERTY = "queue";

    /** A regular expression for the start of their names. */
    final String tests;

    QueueKind(String tests) {
        this.tests = tests;
    }

    static QueueKind chosen() {
        return valueOf(System.getProperty(PROPERTY));
    }

    BlockingQueue<Payload> create(int capacityIfBounded) {
        return switch (this) {
            case ARRAY -> new ArrayQueue<>(capacityIfBounded);
            case LINKED -> new LinkedQueue<>(capacityIfBounded);
            case SEGMENT -> new SegmentQueue<>(capacityIfBounded);
            case SPINNING_SEGMENT -> PoolInternals.spinningSegmentQueue(capacityIfBounded);
            case DELAY_HEAP -> new DelayHeapQueue<>();
            case HANDOFF -> new HandoffQueue<>();
        };
    }
}
