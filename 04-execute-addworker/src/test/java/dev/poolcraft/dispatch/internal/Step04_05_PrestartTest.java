package dev.poolcraft.dispatch.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.ctl.RunState;
import dev.poolcraft.testkit.scenario.GeneratedScenarios;
import dev.poolcraft.testkit.scenario.Scenarios;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

@Scenarios(layer = DispatchLayer.class, step = "04.5")
class Step04_05_PrestartTest extends GeneratedScenarios {
    private final HalfPool pool = new HalfPool(2, 4);

    @Test
    void prestartCoreThreadStartsOneWorkerBelowTheCoreSize() {
        assertThat(pool.starter.prestartCoreThread())
                .as("a pool below its core size gains a worker")
                .isTrue();
        assertThat(pool.workers.size()).as("one call starts one worker").isEqualTo(1);
        assertThat(pool.starter.prestartCoreThread())
                .as("one worker is still below a core size of 2")
                .isTrue();
        assertThat(pool.starter.prestartCoreThread())
                .as("the limit is the core size, not the maximum")
                .isFalse();
        assertThat(pool.takeFirstTasks())
                .as("a prestarted worker has no first task")
                .isEmpty();
    }

    @Test
    void prestartAllCoreThreadsStartsAllThatAreMissing() {
        HalfPool three = new HalfPool(3, 4);
        three.starter.prestartCoreThread();
        assertThat(three.starter.prestartAllCoreThreads())
                .as("the result counts what this call started: 2 of the 3")
                .isEqualTo(2);
        assertThat(three.workers.size()).as("the pool has its core size").isEqualTo(3);
        assertThat(three.starter.prestartAllCoreThreads())
                .as("none is missing now")
                .isZero();
    }

    @Test
    void aWorkerThatFailsToStartEndsTheAttempt() {
        HalfPool four = new HalfPool(4, 4);
        AtomicInteger calls = new AtomicInteger();
        four.threads = body -> calls.incrementAndGet() == 2 ? null : new Thread(body);
        assertThat(four.starter.prestartAllCoreThreads())
                .as("the second thread could not be made; trying on would spin for ever on a broken factory")
                .isEqualTo(1);
        assertThat(calls)
                .as("once a worker has failed to start, no other is asked for")
                .hasValue(2);
    }

    @Test
    void aShutDownPoolWithNothingToDoStartsNone() {
        assertThat(HalfPool.at(RunState.SHUTDOWN, 0, 2, 4).starter.prestartAllCoreThreads())
                .as("the state admits no worker")
                .isZero();
    }

    @Test
    void aLargeCoreIsFilledToo() {
        HalfPool large = new HalfPool(2_000, 2_000);
        large.threads = body -> new Thread(body) {
            @Override
            public synchronized void start() {}
        };

        assertThat(large.starter.prestartAllCoreThreads()).isEqualTo(2_000);
    }
}
