package dev.poolcraft.benchmarks;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.poolcraft.queue.ArrayQueue;
import dev.poolcraft.queue.DelayHeapQueue;
import dev.poolcraft.queue.HandoffQueue;
import dev.poolcraft.queue.LinkedQueue;
import java.util.SplittableRandom;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.DelayQueue;
import java.util.concurrent.Delayed;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** Each plain queue against its JDK twin: the time an element, from one producer to one consumer. */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init")
public class KataQueues extends Timing {
    private static final int ELEMENTS = 10_000;
    private static final int CAPACITY = 1024;

    /** The kinds of queue. */
    public enum Kind {
        ARRAY,
        LINKED,
        HANDOFF,
        /** The delay heap against {@link DelayQueue}, which does not keep equal deadlines in order. */
        DELAY,
        /** The delay heap against the queue inside the JDK's scheduler. */
        TIMER,
        /** As DELAY, with the deadlines in no order. */
        DELAY_SHUFFLED
    }

    private static final class Due extends FutureTask<Integer> implements RunnableScheduledFuture<Integer> {
        private final long deadline;

        Due(long deadline) {
            super(() -> 1);
            this.deadline = deadline;
        }

        @Override
        public boolean isPeriodic() {
            return false;
        }

        @Override
        public long getDelay(TimeUnit unit) {
            return unit.convert(deadline - System.nanoTime(), NANOSECONDS);
        }

        @Override
        public int compareTo(Delayed other) {
            return Long.signum(deadline - ((Due) other).deadline);
        }
    }

    @Param
    Kind queue;

    private final SplittableRandom random = new SplittableRandom(1);

    @Benchmark
    @OperationsPerInvocation(ELEMENTS)
    public void transfer(Side side) throws InterruptedException {
        BlockingQueue<? super Due> elements = create(side.ours);
        Thread consumer = new Thread(() -> {
            try {
                for (int i = 0; i < ELEMENTS; i++) {
                    elements.take();
                }
            } catch (InterruptedException stopped) {
                Thread.currentThread().interrupt();
            }
        });
        consumer.start();
        long past = System.nanoTime() - ELEMENTS;
        for (int i = 0; i < ELEMENTS; i++) {
            elements.put(new Due(past + (queue == Kind.DELAY_SHUFFLED ? random.nextInt(ELEMENTS) : i)));
        }
        consumer.join();
    }

    private BlockingQueue<? super Due> create(boolean ours) {
        return switch (queue) {
            case ARRAY -> ours ? new ArrayQueue<>(CAPACITY) : new ArrayBlockingQueue<>(CAPACITY);
            case LINKED -> ours ? new LinkedQueue<>(CAPACITY) : new LinkedBlockingQueue<>(CAPACITY);
            case HANDOFF -> ours ? new HandoffQueue<>() : new SynchronousQueue<>();
            case DELAY, DELAY_SHUFFLED -> ours ? new DelayHeapQueue<Due>() : new DelayQueue<Due>();
            case TIMER -> ours ? new DelayHeapQueue<Due>() : new ScheduledThreadPoolExecutor(1).getQueue();
        };
    }
}
