package dev.poolcraft.explored;

import static java.util.concurrent.TimeUnit.HOURS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.poolcraft.race.Race;
import dev.poolcraft.race.RaceTest;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;

/** Modelled threads, interrupts and time behave as the real ones are documented to. */
class ThreadModelTest {

    private static final Set<List<Integer>> ORDERS_SEEN = new HashSet<>();

    private final Semaphore gate = new Semaphore(0);
    private int setUps;

    @BeforeEach
    void countSetUps() {
        setUps++;
    }

    @RaceTest
    void eachScheduleHasAFreshInstanceWithItsFixtures(Race race) {
        race.thread("passer", gate::acquire);
        gate.release();
        race.awaitAll();
        assertThat(setUps).isOne();
    }

    @Nested
    class InANestedClass {
        @BeforeEach
        void scaleSetUps() {
            setUps *= 10;
        }

        @RaceTest
        void theEnclosingClassIsSetUpFirst(Race race) {
            assertThat(setUps).isEqualTo(10);
        }
    }

    @RaceTest
    void aDiscardedThreadRunsNoFinallyBlock(Race race) {
        Thread idle = new Thread(() -> {
            try {
                gate.acquireUninterruptibly();
            } finally {
                fail();
            }
        });
        idle.start();
        CorrectCodeTest.countTwice(race, new Counters.Updated());
    }

    private static void fail() {
        throw new AssertionError("A finally block ran");
    }

    @RaceTest
    void aThreadGoesThroughItsStates(Race race) throws InterruptedException {
        Semaphore permits = new Semaphore(0);
        Thread thread = new Thread("subclass") {
            @Override
            public void run() {
                assertThat(Thread.currentThread()).isSameAs(this);
                permits.acquireUninterruptibly();
            }
        };
        assertThat(thread.getState()).isEqualTo(Thread.State.NEW);
        thread.start();
        assertThatThrownBy(thread::start).isInstanceOf(IllegalThreadStateException.class);
        race.awaitQuiet();
        assertThat(thread.getState()).isEqualTo(Thread.State.WAITING);
        assertThat(thread.isAlive()).isTrue();
        permits.release();
        thread.join();
        assertThat(thread.isAlive()).isFalse();
    }

    @RaceTest
    void anInterruptEndsEachKindOfWaitAndIsCleared(Race race) {
        List<Race.Action> waits = List.of(
                () -> HOURS.sleep(1),
                new CountDownLatch(1)::await,
                new LinkedBlockingQueue<>()::take,
                new Signals.Monitor()::await,
                Thread.currentThread()::join);
        for (Race.Action wait : waits) {
            Thread waiter = race.thread("waiter", () -> {
                assertThatThrownBy(wait::run).isInstanceOf(InterruptedException.class);
                assertThat(Thread.interrupted()).isFalse();
            });
            List.of(waiter).forEach(Thread::interrupt);
            race.await(waiter);
        }
        assertThat(race.elapsed()).isZero();
    }

    @RaceTest
    void theClockMovesOnlyWhenAskedOrWhenAllWait(Race race) {
        long start = System.nanoTime();
        Thread sleeper = race.thread("sleeper", () -> HOURS.sleep(3));
        race.awaitQuiet();
        assertThat(race.elapsed()).isZero();
        race.advance(Duration.ofHours(2));
        race.awaitQuiet();
        assertThat(sleeper.getState()).isEqualTo(Thread.State.TIMED_WAITING);
        race.await(sleeper);
        assertThat(System.nanoTime() - start).isEqualTo(HOURS.toNanos(3));
    }

    @RaceTest
    void timedWaitsRunOut(Race race) throws InterruptedException {
        assertThat(new CountDownLatch(1).await(1, HOURS)).isFalse();
        assertThat(new LinkedBlockingQueue<>().poll(1, HOURS)).isNull();
        assertThat(new SynchronousQueue<>().poll(1, HOURS)).isNull();
        assertThat(race.elapsed()).isEqualTo(Duration.ofHours(3));
    }

    @RaceTest
    void aLoopThatWatchesTheClockEnds(Race race) {
        long deadline = System.nanoTime() + HOURS.toNanos(1);
        while (System.nanoTime() - deadline < 0) {
            Thread.onSpinWait();
        }
        assertThat(race.elapsed()).isGreaterThanOrEqualTo(Duration.ofHours(1));
    }

    @RaceTest
    @SuppressWarnings("ThreadLocalUsage")
    void threadLocalsBelongToTheirThread(Race race) {
        ThreadLocal<String> local = ThreadLocal.withInitial(() -> "initial");
        race.thread("first", () -> local.set("first's"));
        race.thread("second", () -> assertThat(local.get()).isEqualTo("initial"));
    }

    @RaceTest
    void anUncaughtExceptionGoesToTheHandler(Race race) throws InterruptedException {
        List<Throwable> seen = new ArrayList<>();
        Thread thread = new Thread(() -> {
            throw new IllegalStateException("thrown by a task");
        });
        thread.setUncaughtExceptionHandler((dying, thrown) -> seen.add(thrown));
        thread.start();
        thread.join();
        assertThat(seen).singleElement().isInstanceOf(IllegalStateException.class);
    }

    @RaceTest
    void hashOrderAndRandomNumbersAreTheSameInEverySchedule(Race race) {
        Set<Counters.Plain> set = ConcurrentHashMap.newKeySet();
        List<Counters.Plain> added =
                Stream.generate(Counters.Plain::new).limit(8).toList();
        set.addAll(added);
        List<Integer> order = new ArrayList<>(set.stream().map(added::indexOf).toList());
        order.add(ThreadLocalRandom.current().nextInt());
        ORDERS_SEEN.add(order);
        CorrectCodeTest.countTwice(race, new Counters.Updated());
        assertThat(ORDERS_SEEN).hasSize(1);
    }
}
