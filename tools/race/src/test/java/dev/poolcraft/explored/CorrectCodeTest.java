package dev.poolcraft.explored;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.explored.Counters.Counter;
import dev.poolcraft.race.Race;
import dev.poolcraft.race.RaceTest;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedTransferQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/** Correct code passes, whatever its style. */
class CorrectCodeTest {

    static void countTwice(Race race, Counter counter) {
        race.thread("first", counter::increment);
        race.thread("second", counter::increment);
        race.awaitAll();
        race.promise("No increment is lost", counter.increment() == 3);
    }

    static void signalTwo(Race race, Signals.Signal signal) {
        race.mustFinish("Every receiver wakes");
        for (String name : List.of("left", "right")) {
            race.thread(name, () -> race.promise("A receiver gets what was sent", signal.receive() == 7));
        }
        signal.send(7);
        race.awaitAll();
    }

    @RaceTest
    void synchronizedMethod(Race race) {
        countTwice(race, new Counters.SynchronizedMethod());
    }

    @RaceTest
    void fairLock(Race race) {
        countTwice(race, new Counters.Locked(new ReentrantLock(true)));
    }

    @RaceTest
    void writeLock(Race race) {
        countTwice(race, new Counters.Locked(new ReentrantReadWriteLock().writeLock()));
    }

    @RaceTest
    void ownSynchronizer(Race race) {
        countTwice(race, new Counters.OwnSynchronizer(true));
    }

    @RaceTest
    void spinLockOnAnArrayElement(Race race) {
        countTwice(race, new Counters.SpinLocked());
    }

    @RaceTest
    void fieldUpdater(Race race) {
        countTwice(race, new Counters.Updated());
    }

    @RaceTest
    void concurrentMapThatRunsAFunction(Race race) {
        Map<String, Integer> counts = new ConcurrentHashMap<>();
        Counter counter = new Counters.GetThenSet();
        countTwice(race, () -> counts.compute("key", (key, old) -> counter.increment()));
    }

    @RaceTest
    void semaphore(Race race) {
        Semaphore permit = new Semaphore(1);
        Counter counter = new Counters.Plain();
        countTwice(race, () -> {
            permit.acquireUninterruptibly();
            int count = counter.increment();
            permit.release();
            return count;
        });
    }

    @RaceTest
    void waitAndNotify(Race race) {
        signalTwo(race, new Signals.Monitor());
    }

    @RaceTest
    void condition(Race race) {
        signalTwo(race, new Signals.OnCondition(true));
    }

    @RaceTest
    void parking(Race race) {
        signalTwo(race, new Signals.Parking(true));
    }

    @RaceTest
    void latch(Race race) {
        signalTwo(race, new Signals.Latched());
    }

    @RaceTest
    void arrayQueue(Race race) {
        signalTwo(race, new Signals.Queued(new ArrayBlockingQueue<>(1)));
    }

    @RaceTest
    void priorityQueue(Race race) {
        signalTwo(race, new Signals.Queued(new PriorityBlockingQueue<>()));
    }

    @RaceTest
    void transferQueue(Race race) {
        signalTwo(race, new Signals.Queued(new LinkedTransferQueue<>()));
    }

    @RaceTest(preemptions = 1)
    void completableFuture(Race race) {
        signalTwo(race, new Signals.Promised());
    }

    @RaceTest(preemptions = 1)
    void releaseByHandleAndBusyWait(Race race) {
        signalTwo(race, new Signals.Handled(true));
    }

    @RaceTest(preemptions = 1)
    void plainReadAfterAnAcquireByHandle(Race race) {
        signalTwo(race, new Signals.SwappedIn(true));
    }

    @RaceTest
    void handOffQueue(Race race) throws InterruptedException {
        BlockingQueue<Counter> queue = new SynchronousQueue<>();
        race.thread("giver", () -> {
            Counter counter = new Counters.Plain();
            counter.increment();
            queue.put(counter);
        });
        assertThat(queue.take().increment()).isEqualTo(2);
    }

    @RaceTest
    void startAndJoinOrderPlainFields(Race race) throws InterruptedException {
        Counter counter = new Counters.Plain();
        counter.increment();
        Thread thread = new Thread(counter::increment);
        thread.start();
        thread.join();
        assertThat(counter.increment()).isEqualTo(3);
    }

    @RaceTest
    void toleratedDataRace(Race race) {
        race.tolerateDataRace("Plain.count");
        Counter counter = new Counters.Plain();
        race.thread("other", counter::increment);
        assertThat(counter.increment()).isBetween(1, 2);
    }

    @RaceTest
    void aPromiseWhoseWordsAreChosenByACondition(Race race) {
        race.promise(race.choose(2) == 0 ? "One wording" : "Another", new Counters.Plain().increment() == 1);
    }

    @RaceTest
    void anInvariantNeverSeesInsideALock(Race race) {
        Object lock = new Object();
        AtomicInteger inside = new AtomicInteger();
        race.invariant("Nobody is inside", () -> {
            synchronized (lock) {
                return inside.get() == 0;
            }
        });
        synchronized (lock) {
            inside.incrementAndGet();
            inside.decrementAndGet();
        }
    }
}
