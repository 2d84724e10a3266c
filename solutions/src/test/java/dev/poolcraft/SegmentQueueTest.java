package dev.poolcraft;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.queue.ResizableQueueContract;
import dev.poolcraft.testkit.HelperThread;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import org.junit.jupiter.api.Test;

class SegmentQueueTest extends ResizableQueueContract {
    @Override
    protected BlockingQueue<Item> newQueue(int capacity) {
        return new SegmentQueue<>(capacity);
    }

    @Test
    void behavesLikeABoundedListThroughManySegmentsAndHoles() {
        Random random = new Random(7);
        SegmentQueue<Integer> queue = new SegmentQueue<>(1500);
        ArrayDeque<Integer> model = new ArrayDeque<>();
        for (int next = 0; next < 60_000; next++) {
            int move = random.nextInt(1000);
            int pivot = next - random.nextInt(2000);
            if (move < 700) {
                assertThat(queue.offer(next)).isEqualTo(model.size() < queue.capacity() && model.add(next));
            } else if (move < 950) {
                assertThat(queue.poll()).isEqualTo(model.poll());
            } else if (move < 997) {
                assertThat(queue.remove(pivot)).isEqualTo(model.remove(pivot));
            } else if (move < 998) {
                assertThat(queue.removeIf(i -> i > pivot)).isEqualTo(model.removeIf(i -> i > pivot));
            } else if (move < 999) {
                queue.setCapacity(1 + random.nextInt(3000));
            } else {
                assertThat(queue.toArray()).isEqualTo(model.toArray());
            }
            assertThat(queue.size()).isEqualTo(model.size());
            assertThat(queue.peek()).isEqualTo(model.peek());
        }
    }

    @Test
    void holesBehindAStuckHeadDoNotPileUp() {
        SegmentQueue<Integer> queue = new SegmentQueue<>(2);
        queue.add(-1);
        // If the holes stayed, each removal would search them all, and this would take minutes.
        for (int i = 0; i < 300_000; i++) {
            queue.add(i);
            queue.remove(i);
        }
        assertThat(queue).containsExactly(-1);
    }

    @Test
    void theLatestIdleConsumerIsServedFirst() throws Exception {
        SegmentQueue<Integer> queue = new SegmentQueue<>(8);
        List<HelperThread<Integer>> consumers = new ArrayList<>();
        for (int i = 0; i < 3; i++) {
            consumers.add(compute("consumer " + i, queue::take).awaitBlocked());
        }
        for (int i = 2; i >= 0; i--) {
            queue.add(i);
            assertThat(consumers.get(i).join()).isEqualTo(i);
        }
    }
}
