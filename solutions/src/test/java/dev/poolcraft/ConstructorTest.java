package dev.poolcraft;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;

import dev.poolcraft.dispatch.RejectionPolicy;
import dev.poolcraft.policy.AbortPolicy;
import dev.poolcraft.policy.DiscardPolicy;
import dev.poolcraft.testkit.ConcurrencyFixture;
import dev.poolcraft.testkit.RecordingThreadFactory;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import org.junit.jupiter.api.Test;

/** The JDK's constructors, with its defaults and its refusals. */
class ConstructorTest extends ConcurrencyFixture {
    private final BlockingQueue<Runnable> queue = new LinkedBlockingQueue<>();

    @Test
    void theyKeepWhatTheyAreGiven() {
        ThreadFactory threads = new RecordingThreadFactory();
        RejectionPolicy policy = new DiscardPolicy();
        assertThat(new ThreadPool(1, 2, 3, SECONDS, queue, threads, policy))
                .returns(1, ThreadPool::getCorePoolSize)
                .returns(2, ThreadPool::getMaximumPoolSize)
                .returns(3_000L, pool -> pool.getKeepAliveTime(MILLISECONDS))
                .returns(true, pool -> pool.getQueue() == queue)
                .returns(threads, ThreadPool::getThreadFactory)
                .returns(policy, ThreadPool::getRejectedExecutionHandler);
        assertThat(new ThreadPool(1, 2, 3, SECONDS, queue, threads).getThreadFactory())
                .isSameAs(threads);
        assertThat(new ThreadPool(1, 2, 3, SECONDS, queue, policy).getRejectedExecutionHandler())
                .isSameAs(policy);
        assertThat(new ThreadPool(1, 2, 3, SECONDS, queue).getRejectedExecutionHandler())
                .isInstanceOf(AbortPolicy.class);
    }

    @Test
    void theyRefuseWhatTheJdksRefuse() {
        for (int[] bad : new int[][] {{-1, 1, 0}, {0, 0, 0}, {2, 1, 0}, {1, 1, -1}}) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> new ThreadPoolExecutor(bad[0], bad[1], bad[2], SECONDS, queue));
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> new ThreadPool(bad[0], bad[1], bad[2], SECONDS, queue));
        }
        assertThatNullPointerException().isThrownBy(() -> new ThreadPool(1, 1, 0, null, queue));
        assertThatNullPointerException().isThrownBy(() -> new ThreadPool(1, 1, 0, SECONDS, null));
        assertThatNullPointerException()
                .isThrownBy(() -> new ThreadPool(1, 1, 0, SECONDS, queue, (ThreadFactory) null));
        assertThatNullPointerException()
                .isThrownBy(() -> new ThreadPool(1, 1, 0, SECONDS, queue, (RejectionPolicy) null));
    }
}
