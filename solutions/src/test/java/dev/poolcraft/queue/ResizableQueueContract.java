package dev.poolcraft.queue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.poolcraft.testkit.HelperThread;
import java.util.concurrent.BlockingQueue;
import org.junit.jupiter.api.Test;

/** What a bounded queue promises if it is a {@link ResizableQueue} too. */
public abstract class ResizableQueueContract extends BoundedFifoQueueContract {
    private static void resize(BlockingQueue<Item> queue, int capacity) {
        ((ResizableQueue<?>) queue).setCapacity(capacity);
    }

    @Test
    void raisingTheCapacityLetsEveryWaitingProducerIn() throws Exception {
        BlockingQueue<Item> queue = fullQueueOf(1);
        HelperThread<Void> first = start("first", () -> queue.put(new Item(2))).awaitBlocked();
        HelperThread<Void> second =
                start("second", () -> queue.put(new Item(3))).awaitBlocked();
        resize(queue, 3);
        first.join();
        second.join();
        assertThat(queue).containsExactlyInAnyOrderElementsOf(items(1, 2, 3));
    }

    @Test
    void loweringTheCapacityDropsNothingAndAdmitsNothingUntilThereIsRoom() throws Exception {
        BlockingQueue<Item> queue = fullQueueOf(1, 2, 3);
        resize(queue, 2);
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
                .isThrownBy(() -> resize(newQueue(), -4))
                .withMessageContaining("-4");
    }
}
