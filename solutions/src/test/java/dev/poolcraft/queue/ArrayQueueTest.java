package dev.poolcraft.queue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.poolcraft.testkit.HelperThread;
import java.util.concurrent.BlockingQueue;
import org.junit.jupiter.api.Test;

class ArrayQueueTest extends BoundedFifoQueueContract {

    @Override
    protected BlockingQueue<Item> newQueue(int capacity) {
        return new ArrayQueue<>(capacity);
    }

    @Test
    void startsWithTheGivenElementsIfTheyFit() {
        assertThat(drained(new ArrayQueue<>(2, false, items(2, 1)))).isEqualTo(items(2, 1));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new ArrayQueue<>(1, false, items(2, 1)))
                .withMessage("2 elements do not fit in capacity 1");
    }

    @Test
    void removesAcrossTheSeamOfTheRing() {
        BlockingQueue<Item> queue = fullQueueOf(1, 2, 3, 4);
        queue.poll();
        queue.poll();
        queue.addAll(items(5, 6));
        queue.remove(new Item(4));
        queue.add(new Item(7));
        assertThat(drained(queue)).isEqualTo(items(3, 5, 6, 7));
    }

    @Test
    void aFairQueueLetsNoNewcomerOvertakeAWokenConsumer() throws Exception {
        BlockingQueue<Item> queue = new ArrayQueue<>(1, true);
        for (int round = 0; round < 20; round++) {
            HelperThread<Item> waiting = compute("waiting", queue::take).awaitBlocked();
            queue.add(new Item(round));
            assertThat(queue.poll()).isNull();
            assertThat(waiting.join()).isEqualTo(new Item(round));
        }
    }
}
