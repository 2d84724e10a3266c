package dev.poolcraft.queue;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.testkit.HelperThread;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import org.junit.jupiter.api.Test;

class HandoffQueueTest extends BlockingQueueContract {

    @Override
    protected BlockingQueue<Item> newQueue() {
        return new HandoffQueue<>();
    }

    @Test
    void aWaitingProducersElementCanBeDrainedButIsNotInTheCollection() throws Exception {
        BlockingQueue<Item> queue = newQueue();
        HelperThread<Void> producer =
                start("producer", () -> queue.put(new Item(1))).awaitBlocked();
        assertThat(queue.size()).isZero();
        assertThat(queue.remainingCapacity()).isZero();
        assertThat(queue.peek()).isNull();
        assertThat(queue.contains(new Item(1))).isFalse();
        assertThat(queue.remove(new Item(1))).isFalse();
        queue.clear();

        List<Item> sink = new ArrayList<>();
        assertThat(queue.drainTo(sink)).isOne();
        assertThat(sink).isEqualTo(items(1));
        producer.join();
    }
}
