package dev.poolcraft;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.poolcraft.internal.observation.FailureLog;
import dev.poolcraft.queue.LinkedQueue;
import dev.poolcraft.testkit.Tasks;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** What the default listener logs. */
class FailureLogTest extends PoolFixture {
    @AutoClose
    private final CapturedLog log = new CapturedLog();

    @Test
    void byDefaultAFailureThatNobodyAsksForIsLogged() throws Exception {
        ThreadPool pool = stopAfterTest(new ThreadPool(1, 1, 0, SECONDS, new LinkedQueue<>()));
        pool.submit(failing);
        LogRecord logged = log.next();
        assertThat(logged.getThrown()).isSameAs(failure);
        assertThat(logged.getMessage()).contains(pool.getName(), "its future holds the failure");
    }

    @Test
    void aPeriodicTaskThatThrowsIsLogged() throws Exception {
        Future<?> future = stopAfterTest(Pools.scheduled(1)).scheduleAtFixedRate(failing, 0, 1, HOURS);
        assertThatThrownBy(future::get).hasCause(failure);
        LogRecord logged = log.next();
        assertThat(logged.getThrown()).isSameAs(failure);
        assertThat(logged.getMessage()).contains(failing.toString(), "will not run again");
    }

    @Test
    void anExecutedTaskThatThrowsIsLogged() throws Exception {
        stopAfterTest(new ScheduledThreadPool(1)).execute(failing);

        assertThat(log.next().getThrown()).isSameAs(failure);
    }

    @Test
    void theLogTakesTenOfAKindAMinuteAndCountsTheRest() throws Exception {
        AtomicLong clock = new AtomicLong();
        FailureListener listener = new FailureLog(clock::get)::log;
        Failure drop = new Failure(Failure.Kind.DROPPED, "orders", NOTHING, null);
        IntStream.range(0, 1_000).forEach(i -> listener.onFailure(drop));
        listener.onFailure(new Failure(Failure.Kind.UNCAUGHT, "orders", NOTHING, failure));
        listener.onFailure(new Failure(Failure.Kind.NO_THREAD, "orders", null, failure));
        clock.addAndGet(MINUTES.toNanos(1));
        listener.onFailure(drop);

        for (int i = 0; i < 9; i++) {
            assertThat(log.next().getMessage()).endsWith("was dropped unstarted");
        }
        assertThat(log.next().getMessage()).contains("only counted");
        assertThat(log.next().getMessage()).contains("could not be started");
        assertThat(log.next().getMessage()).contains("990 earlier");
    }

    @Test
    void anErrorIsLoggedAsOneHoweverManyFailuresCameBefore() throws Exception {
        Error grave = new LinkageError("grave");
        try (ThreadPool pool = Pools.fixed(1, 100)) {
            IntStream.range(0, 50).forEach(i -> pool.submit(failing));
            pool.submit(Tasks.throwing(grave));
        }
        for (int i = 0; i < 10; i++) {
            assertThat(log.next().getLevel()).isEqualTo(Level.INFO);
        }
        LogRecord error = log.next();
        assertThat(error.getThrown()).isSameAs(grave);
        assertThat(error.getLevel()).isEqualTo(Level.SEVERE);
        assertThat(log.next().getMessage()).contains("40 more");
    }

    @Test
    void eachDropOfAStopIsLoggedOrCounted() throws Exception {
        ThreadPool pool = Pools.fixed(1, 1_000);
        occupy(pool);
        IntStream.range(0, 1_000).forEach(i -> pool.execute(NOTHING));
        abort(pool);

        int accountedFor = 0;
        while (log.hasAny()) {
            String[] words = log.next().getMessage().split(" ", -1);
            accountedFor += words[2].equals("more") ? Integer.parseInt(words[1]) : 1;
        }
        assertThat(accountedFor).isEqualTo(1_000);
    }
}
