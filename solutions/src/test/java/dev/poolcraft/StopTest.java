package dev.poolcraft;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.poolcraft.testkit.BlockingTask;
import dev.poolcraft.testkit.Gate;
import dev.poolcraft.testkit.HelperThread;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class StopTest extends PoolFixture {
    @AutoClose
    private final CapturedLog log = new CapturedLog();

    @Test
    void tasksThatEndInTimeAllRun() throws Exception {
        ThreadPool pool = built(small());
        BlockingTask busy = occupy(pool);
        Future<String> queued = pool.submit(() -> "ran");
        HelperThread<StopReport> stopper = compute("stopper", () -> pool.stop(LONG));
        stopper.awaitBlocked();
        busy.release();
        assertThat(stopper.join()).isEqualTo(new StopReport(true, List.of(), List.of()));
        assertThat(queued.get()).isEqualTo("ran");
        assertThat(busy.wasInterrupted()).isFalse();
    }

    @Test
    void theRestAreInterruptedOrCancelled() {
        ThreadPool pool = built(small().timing());
        BlockingTask busy = occupy(pool);
        Future<?> queued = pool.submit(NOTHING);
        assertThat(abort(pool)).isEqualTo(new StopReport(true, List.of((Runnable) queued), List.of()));
        assertThat(queued.isCancelled()).isTrue();
        assertThat(busy.wasInterrupted()).isTrue();
    }

    @Test
    void aThreadThatIgnoresTheInterruptIsNamedAndLogged() throws Exception {
        ThreadPool pool = built(small().name("orders"));
        Gate deaf = gate();
        pool.execute(deaf::passUninterruptibly);
        deaf.awaitArrivals(1);
        StopReport report = pool.stop(Duration.ofMillis(2));
        assertThat(report.terminated()).isFalse();
        assertThat(report.stuck()).singleElement().asString().contains("orders-1", "passUninterruptibly");
        assertThat(log.next().getMessage()).contains("orders-1");
    }

    @Test
    void anInterruptSkipsTheWaits() throws Exception {
        ThreadPool pool = built(small());
        Future<?> waiting = pool.submit(() -> pool.awaitTermination(1, HOURS));
        Thread.currentThread().interrupt();
        pool.stop(LONG);
        assertThat(Thread.interrupted()).isTrue();
        assertThatThrownBy(waiting::get).hasCauseInstanceOf(InterruptedException.class);
    }

    @Test
    void aSchedulerDoesNotWaitForATimerThatCannotFireInTime() throws Exception {
        ScheduledThreadPool scheduler = built(scheduler());
        Future<String> near = scheduler.schedule(() -> "ran", 20, MILLISECONDS);
        Future<?> far = scheduler.schedule(NOTHING, 1, DAYS);
        assertThat(scheduler.stop(LONG).dropped()).singleElement().isSameAs(far);
        assertThat(near.get()).isEqualTo("ran");
        assertThat(far.isCancelled()).isTrue();
    }

    @Test
    void aSchedulerCanDropItsTimersAtShutdown() {
        ScheduledThreadPool scheduler = built(scheduler().dropTimersAtShutdown());
        Future<?> far = scheduler.schedule(NOTHING, 1, DAYS);
        scheduler.close();
        assertThat(far.isCancelled()).isTrue();
    }

    @Test
    void terminationActionsRunOnceWhateverTheOthersDo() throws Exception {
        ThreadPool pool = built(small());
        AtomicInteger runs = new AtomicInteger();
        pool.onTermination(failing);
        pool.onTermination(runs::incrementAndGet);
        pool.close();
        assertThat(log.next().getThrown()).isSameAs(failure);
        pool.onTermination(runs::incrementAndGet);
        assertThat(runs).hasValue(2);
    }
}
