package dev.poolcraft.queue;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Delayed;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DelayHeapQueueTest extends HoldingQueueContract {

    @Override
    protected BlockingQueue<Item> newQueue() {
        return new DelayHeapQueue<>();
    }

    @Test
    void agreesWithASortedListThroughGrowthRemovalAndShrinking() {
        Random random = new Random(7);
        BlockingQueue<Item> queue = newQueue();
        List<Item> model = new ArrayList<>();
        for (int step = 0; step < 8_000; step++) {
            boolean growing = step / 1_000 % 2 == 0;
            if (model.isEmpty() || random.nextInt(10) < (growing ? 8 : 1)) {
                Item item = new Item(random.nextInt(40));
                queue.add(item);
                model.add(item);
                Collections.sort(model); // Stable, so ties stay in order of arrival.
            } else if (random.nextBoolean()) {
                assertThat(queue.poll()).isSameAs(model.remove(0));
            } else if (random.nextInt(20) > 0) {
                assertThat(queue.remove(model.remove(random.nextInt(model.size()))))
                        .isTrue();
            } else {
                int doomed = random.nextInt(40);
                assertThat(queue.removeIf(item -> item.number() == doomed))
                        .isEqualTo(model.removeIf(item -> item.number() == doomed));
            }
        }
        assertThat(drained(queue)).isEqualTo(model);
    }

    @Test
    void agreesWithASortedListWhenALongRunInOrderIsBroken() {
        Random random = new Random(11);
        BlockingQueue<Item> queue = newQueue();
        for (int round = 0; round < 300; round++) {
            List<Item> model = new ArrayList<>();
            for (int step = 0, steps = 1 + random.nextInt(300); step < steps || model.isEmpty(); step++) {
                if (model.isEmpty() || random.nextInt(5) < 3) {
                    model.add(new Item(step / 3));
                    queue.add(model.get(model.size() - 1));
                } else if (random.nextInt(10) == 0) {
                    assertThat(queue.remove(model.remove(0))).isTrue();
                } else {
                    assertThat(queue.poll()).isSameAs(model.remove(0));
                }
            }
            assertThat(queue).containsExactlyInAnyOrderElementsOf(model);
            int place = random.nextInt(model.size());
            Item middle = model.get(place);
            switch (round % 3) {
                case 0 -> {
                    model.add(new Item(middle.number() - 1));
                    queue.add(model.get(model.size() - 1));
                    Collections.sort(model);
                }
                case 1 -> assertThat(queue.remove(model.remove(place))).isTrue();
                default -> assertThat(queue.removeIf(middle::equals)).isEqualTo(model.removeIf(middle::equals));
            }
            assertThat(drained(queue)).isEqualTo(model);
        }
    }

    @Test
    void removesAForeignElementWithoutSearchingForIt() {
        AtomicLong comparisons = new AtomicLong();
        record Counted(int number, AtomicLong comparisons) implements Delayed {
            @Override
            public long getDelay(TimeUnit unit) {
                return 1;
            }

            @Override
            public int compareTo(Delayed other) {
                comparisons.incrementAndGet();
                return Integer.compare(number, ((Counted) other).number);
            }
        }
        List<Counted> elements = IntStream.range(0, 1024)
                .mapToObj(number -> new Counted(number, comparisons))
                .toList();
        BlockingQueue<Counted> queue = new DelayHeapQueue<>(elements);
        comparisons.set(0);
        assertThat(queue.remove(elements.get(5))).isTrue();
        assertThat(comparisons).hasValueLessThanOrEqualTo(2 * 10);
    }
}
