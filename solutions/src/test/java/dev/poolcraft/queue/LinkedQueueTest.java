package dev.poolcraft.queue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.poolcraft.testkit.HelperThread;
import java.util.concurrent.BlockingQueue;
import org.junit.jupiter.api.Test;

class LinkedQueueTest extends BoundedFifoQueueContract {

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
    void raisingTheCapacityLetsEveryWaitingProducerIn() throws Exception {
        LinkedQueue<Item> queue = new LinkedQueue<>(1);
        queue.add(new Item(1));
        HelperThread<Void> first = start("first", () -> queue.put(new Item(2))).awaitBlocked();
        HelperThread<Void> second =
                start("second", () -> queue.put(new Item(3))).awaitBlocked();
        queue.setCapacity(3);
        first.join();
        second.join();
        assertThat(queue.size()).isEqualTo(3);
    }

    @Test
    void loweringTheCapacityDropsNothingAndAdmitsNothingUntilThereIsRoom() throws Exception {
        LinkedQueue<Item> queue = new LinkedQueue<>(items(1, 2, 3));
        queue.setCapacity(2);
        assertThat(queue.remainingCapacity()).isZero();
        HelperThread<Void> producer =
                start("producer", () -> queue.put(new Item(4))).awaitBlocked();
        queue.take();
        assertThat(queue.offer(new Item(5))).isFalse();
        queue.take();
        producer.join();
        assertThat(drained(queue)).isEqualTo(items(3, 4));
    }

    @Test
    void aBadCapacityIsNamed() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new LinkedQueue<>().setCapacity(-4))
                .withMessageContaining("-4");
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
