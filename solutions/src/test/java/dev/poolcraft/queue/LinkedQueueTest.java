package dev.poolcraft.queue;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.BlockingQueue;
import org.junit.jupiter.api.Test;

class LinkedQueueTest extends ResizableQueueContract {

    @Override
    protected BlockingQueue<Item> newQueue(int capacity) {
        return new LinkedQueue<>(capacity);
    }

    @Test
    void startsWithTheGivenElementsAndNoBound() {
        LinkedQueue<Item> queue = new LinkedQueue<>(items(2, 1));
        assertThat(queue.capacity()).isEqualTo(Integer.MAX_VALUE);
        assertThat(drained(queue)).isEqualTo(items(2, 1));
    }

    @Test
    void bulkRemovalCopesWithALongQueue() {
        LinkedQueue<Integer> queue = new LinkedQueue<>();
        for (int i = 0; i < 400_000; i++) {
            queue.add(i);
        }
        queue.removeIf(i -> i % 2 == 1); // One search for each would take minutes.
        assertThat(queue.size()).isEqualTo(200_000);
    }
}
