package dev.poolcraft.queue;

import static java.util.concurrent.TimeUnit.HOURS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.Mockito.description;
import static org.mockito.Mockito.doAnswer;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.never;
import static org.mockito.Mockito.verify;
import static org.mockito.Mockito.when;

import dev.poolcraft.queue.internal.Cadence;
import dev.poolcraft.queue.internal.PeriodicTask;
import dev.poolcraft.queue.internal.TimedTask;
import dev.poolcraft.queue.internal.TimerOwner;
import dev.poolcraft.testkit.Tasks;
import dev.poolcraft.testkit.scenario.GeneratedScenarios;
import dev.poolcraft.testkit.scenario.Scenarios;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Scenarios(layer = PeriodicLayer.class, step = "07.9")
class Step07_09_PeriodicTest extends GeneratedScenarios {
    private static final long HOUR = HOURS.toNanos(1);

    private final TimerOwner owner = mock(TimerOwner.class);

    private PeriodicTask hourly(long firstDeadline, Cadence cadence, Runnable body) {
        when(owner.mayRun(any())).thenReturn(true);
        return new PeriodicTask(body, firstDeadline, HOUR, cadence, owner);
    }

    @Test
    void delaysAreKeptInARangeWhereSubtractionIsSafe() {
        assertThat(TimedTask.clampDelay(5))
                .as("an ordinary delay is left alone")
                .isEqualTo(5);
        assertThat(TimedTask.clampDelay(-5))
                .as("a negative delay means now, and does not jump the queue")
                .isZero();
        assertThat(TimedTask.clampDelay(Long.MAX_VALUE))
                .as("an extreme delay is cut, or it would compare as sooner than an overdue task and block it")
                .isEqualTo(TimedTask.LONGEST_DELAY_NANOS);
        assertThat(List.of(
                        TimedTask.clampDelay(Long.MIN_VALUE), TimedTask.clampDelay(TimedTask.LONGEST_DELAY_NANOS + 1)))
                .as("the most negative delay, and the shortest that is too long")
                .containsExactly(0L, TimedTask.LONGEST_DELAY_NANOS);
    }

    @Test
    void deadlinesCompareAcrossTheWrapOfTheClock() {
        assertThat(TimedTask.compareDeadlines(7, 7)).as("equal deadlines tie").isZero();
        assertThat(TimedTask.compareDeadlines(0, 1L << 32))
                .as("a deadline four seconds earlier is sooner, though the difference does not fit an int")
                .isNegative();
        assertThat(TimedTask.compareDeadlines(Long.MIN_VALUE, Long.MAX_VALUE))
                .as("nanoTime may wrap round, so MIN_VALUE is one nanosecond after MAX_VALUE")
                .isPositive();
    }

    @ParameterizedTest
    @CsvSource({
        // cadence, end of the run, next deadline
        "FIXED_DELAY, 125, 135, fixed delay counts from the end of the run",
        "FIXED_RATE, 125, 110, fixed rate counts from the last deadline so that lateness never adds up",
        "FIXED_RATE_SKIPPING, 125, 130, skipping keeps to the fixed rate but leaves out the runs whose time has passed",
        "FIXED_RATE_SKIPPING, 100, 110, the run that has just ended is not repeated",
        "FIXED_RATE_SKIPPING, 120, 120, a run that is due this instant is not past"
    })
    void eachCadenceHasItsOwnNextDeadline(Cadence cadence, long ended, long next, String why) {
        assertThat(cadence.nextDeadline(100, 10, ended))
                .as("due at 100, every 10, and ended at %d: %s", ended, why)
                .isEqualTo(next);
    }

    @Test
    void skippingWorksAcrossTheWrapOfTheClock() {
        Cadence skipping = Cadence.FIXED_RATE_SKIPPING;

        assertThat(skipping.nextDeadline(Long.MAX_VALUE, 10, Long.MAX_VALUE + 25))
                .as("the clock may wrap round during a run")
                .isEqualTo(Long.MAX_VALUE + 30);
        assertThat(skipping.nextDeadline(Long.MAX_VALUE - 15, 10, Long.MAX_VALUE + 21))
                .as("a deadline just before the clock wraps round is past, though it is the larger number")
                .isEqualTo(Long.MAX_VALUE + 25);
        assertThat(skipping.nextDeadline(Long.MAX_VALUE - 5, 10, Long.MAX_VALUE - 2))
                .as("a deadline just after the clock wraps round is still to come, though it is the smaller number")
                .isEqualTo(Long.MAX_VALUE + 5);
    }

    @Test
    void aRunMovesTheDeadlineAndOnlyThenRequeues() {
        List<String> events = new ArrayList<>();
        long start = System.nanoTime();
        PeriodicTask task = hourly(start, Cadence.FIXED_RATE, () -> events.add("run"));
        doAnswer(call -> events.add("requeue for hour " + (task.deadline() - start) / HOUR))
                .when(owner)
                .requeue(task);
        task.run();
        task.run();
        assertThat(events)
                .as("the task goes back after its run, so runs never overlap, and with the deadline to sort by")
                .containsExactly("run", "requeue for hour 1", "run", "requeue for hour 2");
        assertThat(task.isDone())
                .as("the future of a periodic task stays open between runs")
                .isFalse();
    }

    @Test
    void fixedDelayReadsTheClockAfterTheRun() {
        AtomicLong endOfRun = new AtomicLong();
        PeriodicTask task = hourly(System.nanoTime(), Cadence.FIXED_DELAY, () -> endOfRun.set(System.nanoTime()));
        task.run();
        assertThat(task.deadline() - endOfRun.get())
                .as("a full period lies between two runs")
                .isGreaterThanOrEqualTo(HOUR);
    }

    @Test
    void aTaskThatThrowsIsReportedAndStops() {
        RuntimeException failure = new IllegalStateException("no database");
        PeriodicTask task = hourly(0, Cadence.FIXED_RATE, Tasks.throwing(failure));
        task.run();
        verify(owner, description("The failure goes through the future, which reports it"))
                .periodicTaskFailed(task, failure);
        verify(owner, never().description("A failed task is not queued again")).requeue(any());
    }

    @Test
    void aTaskThatIsCancelledDuringItsRunStops() {
        List<Future<?>> self = new ArrayList<>();
        PeriodicTask task = hourly(0, Cadence.FIXED_RATE, () -> self.get(0).cancel(false));
        self.add(task);
        task.run();
        verify(owner, never().description("A cancelled task is not queued again"))
                .requeue(any());
    }

    @Test
    void theArithmeticHoldsWhereverTheClockStands() {
        for (long origin : new long[] {0, -7, Long.MAX_VALUE - 12, Long.MIN_VALUE}) {
            for (long period : new long[] {1, 5, 1L << 40}) {
                for (long late : new long[] {-1, 0, 1, period - 1, period, period + 1, 3 * period, 1L << 61}) {
                    long next = Cadence.FIXED_RATE_SKIPPING.nextDeadline(origin, period, origin + late) - origin;

                    assertThat(next % period == 0
                                    && next >= Math.max(late, period)
                                    && next - period < Math.max(late, period))
                            .as(
                                    "a run due at %d, every %d, ended %d late; the next is the first that is not past, and not %d after it",
                                    origin, period, late, next)
                            .isTrue();
                    assertThat(Cadence.FIXED_RATE.nextDeadline(origin, period, origin + late))
                            .isEqualTo(origin + period);
                    assertThat(Cadence.FIXED_DELAY.nextDeadline(origin, period, origin + late))
                            .isEqualTo(origin + late + period);
                    assertThat(Integer.signum(TimedTask.compareDeadlines(origin + late, origin)))
                            .as("the sign of compareDeadlines(%d, %d)", origin + late, origin)
                            .isEqualTo(Long.signum(late));
                }
            }
        }
    }
}
