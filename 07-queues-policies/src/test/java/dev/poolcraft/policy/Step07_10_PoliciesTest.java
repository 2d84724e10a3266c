package dev.poolcraft.policy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.mockito.Mockito.description;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.verify;
import static org.mockito.Mockito.when;

import dev.poolcraft.dispatch.PoolView;
import dev.poolcraft.testkit.Tasks;
import dev.poolcraft.testkit.scenario.GeneratedScenarios;
import dev.poolcraft.testkit.scenario.Scenarios;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.RejectedExecutionException;
import org.junit.jupiter.api.Test;

@Scenarios(layer = PolicyLayer.class, step = "07.10")
class Step07_10_PoliciesTest extends GeneratedScenarios {
    private final PoolView pool = mock(PoolView.class);
    private final RejectedExecutionException refusal = new RejectedExecutionException("made by the pool");
    private final List<Thread> ranOn = new ArrayList<>();

    @SuppressWarnings("UnnecessaryLambda") // The mock must see the same object each time.
    private final Runnable task = () -> ranOn.add(Thread.currentThread());

    Step07_10_PoliciesTest() {
        when(pool.refusal(task)).thenReturn(refusal);
    }

    @Test
    void abortThrowsThePoolsRefusal() {
        assertThatThrownBy(
                        () -> new AbortPolicy().rejectedExecution(task, pool),
                        "abort throws pool.refusal(task), which tells whoever reads the log why")
                .isSameAs(refusal);
        assertThat(ranOn).as("a task that was refused does not also run").isEmpty();
    }

    @Test
    void discardDropsThroughThePool() {
        new DiscardPolicy().rejectedExecution(task, pool);
        verify(pool, description("Only pool.discard ends the task's future; without it get() waits for ever"))
                .discard(task);
        assertThat(ranOn).as("a task that was dropped does not also run").isEmpty();
    }

    @Test
    void callerRunsRunsTheTaskHereAndNow() {
        new CallerRunsPolicy().rejectedExecution(task, pool);
        assertThat(ranOn)
                .as("the submitter runs the task itself, and so cannot submit more meanwhile")
                .containsExactly(Thread.currentThread());
    }

    @Test
    void callerRunsPassesOnWhatTheTaskThrows() {
        RuntimeException failure = new IllegalStateException("thrown by the task");
        assertThatThrownBy(
                        () -> new CallerRunsPolicy().rejectedExecution(Tasks.throwing(failure), pool),
                        "the task's exception reaches the submitter, since nobody else will ever see it")
                .isSameAs(failure);
    }

    @Test
    void callerRunsRefusesAfterShutdown() {
        when(pool.isShutdown()).thenReturn(true);
        assertThatThrownBy(
                        () -> new CallerRunsPolicy().rejectedExecution(task, pool),
                        "after shutdown the submitter must hear that its task will not run")
                .isSameAs(refusal);
        assertThat(ranOn)
                .as("a pool that is shut down starts no new task, on any thread")
                .isEmpty();
    }
}
