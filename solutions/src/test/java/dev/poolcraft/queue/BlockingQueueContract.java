package dev.poolcraft.queue;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.poolcraft.testkit.ConcurrencyFixture;
import dev.poolcraft.testkit.HelperThread;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Delayed;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * What every blocking queue promises, even one that holds nothing. To plug a queue in, extend this class,
 * {@link HoldingQueueContract} or {@link BoundedFifoQueueContract}, whichever is the most that it promises.
 */
public abstract class BlockingQueueContract extends ConcurrencyFixture {

    /** An element that suits every queue: always due, and sooner the smaller its number. */
    public record Item(int number) implements Delayed {
        @Override
        public long getDelay(TimeUnit unit) {
            return 0;
        }

        @Override
        public int compareTo(Delayed other) {
            return Integer.compare(number, ((Item) other).number);
        }
    }

    /** Returns an empty queue. If it is bounded, it should be small enough to fill up under load. */
    protected abstract BlockingQueue<Item> newQueue();

    static List<Item> items(int... numbers) {
        return IntStream.of(numbers).mapToObj(Item::new).toList();
    }

    @Test
    void startsEmpty() {
        BlockingQueue<Item> queue = newQueue();
        assertThat(queue.isEmpty()).isTrue();
        assertThat(queue.peek()).isNull();
        assertThat(queue.poll()).isNull();
        assertThat(queue.toArray()).isEmpty();
        assertThat(queue.iterator().hasNext()).isFalse();
    }

    @Test
    void refusesNullButCanBeAskedAboutIt() {
        BlockingQueue<Item> queue = newQueue();
        assertThatNullPointerException().isThrownBy(() -> queue.offer(null));
        assertThatNullPointerException().isThrownBy(() -> queue.put(null));
        assertThatNullPointerException().isThrownBy(() -> queue.offer(null, 1, DAYS));
        assertThat(queue.contains(null)).isFalse();
        assertThat(queue.remove(null)).isFalse();
    }

    @Test
    void refusesToDrainIntoNothingOrItself() {
        BlockingQueue<Item> queue = newQueue();
        assertThatNullPointerException().isThrownBy(() -> queue.drainTo(null));
        assertThatIllegalArgumentException().isThrownBy(() -> queue.drainTo(queue));
    }

    @Test
    void everyWaitingConsumerGetsAnElement() throws Exception {
        BlockingQueue<Item> queue = newQueue();
        HelperThread<Item> untimed = compute("untimed", queue::take).awaitBlocked();
        HelperThread<Item> timed = compute("timed", () -> queue.poll(1, DAYS)).awaitBlocked();
        HelperThread<Item> extreme =
                compute("extreme", () -> queue.poll(Long.MAX_VALUE, DAYS)).awaitBlocked();
        for (Item item : items(1, 2, 3)) {
            assertThat(queue.offer(item)).isTrue();
        }
        assertThat(List.of(untimed.join(), timed.join(), extreme.join())).hasSameElementsAs(items(1, 2, 3));
    }

    @Test
    void timedPollWaitsItsTimeAndNoneIfThatIsNotPositive() throws Exception {
        BlockingQueue<Item> queue = newQueue();
        long start = System.nanoTime();
        assertThat(queue.poll(5, MILLISECONDS)).isNull();
        assertThat(System.nanoTime() - start).isGreaterThanOrEqualTo(MILLISECONDS.toNanos(5));
        assertThat(queue.poll(0, DAYS)).isNull();
        assertThat(queue.poll(Long.MIN_VALUE, DAYS)).isNull();
    }

    @Test
    void anInterruptEndsAWaitAndIsCleared() throws Exception {
        BlockingQueue<Item> queue = newQueue();
        assertInterruptEnds(queue::take, "take");
        Thread.currentThread().interrupt();
        assertThatThrownBy(() -> queue.poll(1, DAYS)).isInstanceOf(InterruptedException.class);
        assertThat(Thread.interrupted()).isFalse();
    }

    @Test
    void underLoadEveryElementComesOutExactlyOnce() throws Exception {
        int pairs = 3;
        int each = 500;
        BlockingQueue<Item> queue = newQueue();
        AtomicIntegerArray timesSeen = new AtomicIntegerArray(pairs * each);
        List<HelperThread<Void>> threads = new ArrayList<>();
        for (int pair = 0; pair < pairs; pair++) {
            int first = pair * each;
            threads.add(start("producer", () -> {
                for (int number = first; number < first + each; number++) {
                    if (!queue.offer(new Item(number), number, NANOSECONDS)) {
                        queue.put(new Item(number));
                    }
                }
            }));
            threads.add(start("consumer", () -> {
                for (int taken = 0; taken < each; taken++) {
                    Item item = queue.poll(taken, NANOSECONDS);
                    timesSeen.incrementAndGet((item != null ? item : queue.take()).number());
                    if (taken % 50 == 0) {
                        assertThat(queue.stream().toList()).doesNotHaveDuplicates();
                    }
                }
            }));
        }
        for (HelperThread<Void> thread : threads) {
            thread.join();
        }
        assertThat(IntStream.range(0, pairs * each).map(timesSeen::get)).containsOnly(1);
    }
}
