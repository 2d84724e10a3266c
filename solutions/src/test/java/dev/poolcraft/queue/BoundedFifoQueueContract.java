package dev.poolcraft.queue;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.google.common.collect.testing.features.CollectionFeature;
import com.google.common.collect.testing.features.Feature;
import dev.poolcraft.testkit.HelperThread;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** What a first-in first-out blocking queue with an exact bound promises. */
public abstract class BoundedFifoQueueContract extends HoldingQueueContract {

    /** Returns an empty queue of this capacity. */
    protected abstract BlockingQueue<Item> newQueue(int capacity);

    @Override
    protected final BlockingQueue<Item> newQueue() {
        return newQueue(8);
    }

    @Override
    protected final List<Feature<?>> features() {
        List<Feature<?>> features = new ArrayList<>(super.features());
        features.add(CollectionFeature.KNOWN_ORDER);
        return features;
    }

    final BlockingQueue<Item> fullQueueOf(int... numbers) {
        BlockingQueue<Item> queue = newQueue(numbers.length);
        queue.addAll(items(numbers));
        return queue;
    }

    @Test
    void needsAPositiveCapacity() {
        assertThatIllegalArgumentException().isThrownBy(() -> newQueue(0));
    }

    @Test
    void theBoundIsExact() throws Exception {
        BlockingQueue<Item> queue = fullQueueOf(3, 1, 2);
        assertThat(queue.remainingCapacity()).isZero();
        assertThat(queue.offer(new Item(4))).isFalse();
        assertThat(queue.offer(new Item(4), 1, MILLISECONDS)).isFalse();
        assertThat(queue.offer(new Item(4), Long.MIN_VALUE, DAYS)).isFalse();
        queue.take();
        assertThat(queue.remainingCapacity()).isOne();
        assertThat(queue.offer(new Item(0))).isTrue();
        assertThat(drained(queue)).isEqualTo(items(1, 2, 0));
    }

    @Test
    void everyWayOfMakingRoomWakesAllTheProducersThatFit() throws Exception {
        List<Consumer<BlockingQueue<Item>>> ways = List.of(
                BlockingQueue::clear,
                HoldingQueueContract::drained,
                queue -> queue.removeIf(item -> item.number() < 3),
                queue -> items(2, 1).forEach(queue::remove),
                queue -> items(1, 2).forEach(item -> queue.poll()));
        for (Consumer<BlockingQueue<Item>> makeRoom : ways) {
            BlockingQueue<Item> queue = fullQueueOf(1, 2);
            HelperThread<Void> untimed =
                    start("untimed", () -> queue.put(new Item(3))).awaitBlocked();
            HelperThread<Boolean> timed =
                    compute("timed", () -> queue.offer(new Item(4), 1, DAYS)).awaitBlocked();
            makeRoom.accept(queue);
            untimed.join();
            assertThat(timed.join()).isTrue();
        }
    }

    @Test
    void anInterruptedProducerAddsNothing() throws Exception {
        BlockingQueue<Item> queue = fullQueueOf(1);
        assertInterruptEnds(() -> queue.put(new Item(2)), "put");
        assertThat(drained(queue)).isEqualTo(items(1));
    }

    @Test
    void anIteratorRemovesTheOccurrenceItReturnedEvenIfThatHasMoved() {
        Item repeated = new Item(1);
        BlockingQueue<Item> queue = newQueue();
        queue.addAll(List.of(repeated, new Item(2), new Item(3), repeated, new Item(4)));
        Iterator<Item> iterator = queue.iterator();
        for (int i = 0; i < 4; i++) {
            iterator.next();
        }
        queue.remove(new Item(2));
        iterator.remove();
        assertThat(drained(queue)).isEqualTo(items(1, 3, 4));
    }
}
