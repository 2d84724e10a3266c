package dev.poolcraft;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.poolcraft.executor.TaskCompletionService;
import dev.poolcraft.jdk.PoolcraftExecutor;
import dev.poolcraft.policy.DiscardOldestPolicy;
import dev.poolcraft.testkit.BlockingTask;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadPoolExecutor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PriorityTest extends PoolFixture {
    private final List<String> order = new CopyOnWriteArrayList<>();

    private Runnable note(String name) {
        return () -> order.add(name);
    }

    private Callable<Boolean> noteAndReturn(String name) {
        return () -> order.add(name);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void higherGoesFirstAndEqualKeepTheirOrder(boolean timed) {
        ThreadPoolBuilder builder = small().queueCapacity(6).priorities();
        ThreadPool pool = built(timed ? builder.timing() : builder);
        BlockingTask busy = occupy(pool);
        pool.submit(Prioritized.runnable(Integer.MIN_VALUE, note("lowest")));
        pool.execute(note("plain 1"));
        pool.submit(noteAndReturn("plain 2"));
        pool.execute(Prioritized.runnable(1, note("high")));
        new TaskCompletionService<Boolean>(pool).submit(Prioritized.callable(2, noteAndReturn("higher")));
        pool.submit(Prioritized.callable(Integer.MAX_VALUE, noteAndReturn("highest")));
        assertThat(pool.tryExecute(NOTHING)).as("a task beyond the bound").isFalse();
        busy.release();
        pool.close();
        assertThat(order).containsExactly("highest", "higher", "high", "plain 1", "plain 2", "lowest");
    }

    @Test
    void aPriorityPoolRefusesAPolicyThatWouldDropItsMostUrgentTask() {
        ThreadPool pool = built(small().priorities());
        PoolcraftExecutor typed = stopAfterTest(new PoolcraftExecutor(small().priorities()));
        PoolcraftExecutor other =
                stopAfterTest(new PoolcraftExecutor(small().rejectionPolicy(new DiscardOldestPolicy())));
        List<Runnable> ways = List.of(
                () -> pool.setRejectedExecutionHandler(new DiscardOldestPolicy()),
                () -> typed.setRejectedExecutionHandler(new ThreadPoolExecutor.DiscardOldestPolicy()),
                () -> typed.setRejectedExecutionHandler(other.getRejectedExecutionHandler()));
        for (Runnable way : ways) {
            assertThatIllegalArgumentException().isThrownBy(way::run).withMessageContaining("most urgent");
        }
    }
}
