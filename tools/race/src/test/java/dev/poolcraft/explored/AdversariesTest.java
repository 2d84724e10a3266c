package dev.poolcraft.explored;

import static java.util.concurrent.TimeUnit.HOURS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.race.Race;
import dev.poolcraft.race.RaceTest;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Bad luck that plain preemptions do not bring about: it fails code that gives up, and spares code that does not. */
class AdversariesTest {

    private static final String ADDS = "Every call adds";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            weakAtomic             | Every call adds
            weakHandle             | Every call adds
            twoTries               | Every call adds
            aThousandTries         | Every call adds
            changedAndChangedBack  | Every call adds
            bystander              | Every call adds
            spinOfAThousand        | It waits for the end
            spinOfAMillion         | It waits for the end
            swallowedInterrupt     | An interrupt is kept
            polling                | does not poll or rely on a time-out
            lastVariant            | Not the last variant
            threePreemptions       | The writer is not seen at every stage
            """)
    void isFound(String scenario, String promise) {
        assertThat(Launch.report(Scenarios.class, scenario)).endsWith(promise);
    }

    @Test
    void theRandomSearchGoesPastTheBoundAndIsTheSameEachTime() {
        Map<String, String> random = Map.of("race.randomSchedules", "2000");
        assertThat(Launch.failure(Scenarios.class, "threePreemptions", random))
                .hasMessageEndingWith("at every stage")
                .hasMessage(Launch.failure(Scenarios.class, "threePreemptions", random)
                        .getMessage());
        assertThat(Launch.outcome(Scenarios.class, "threePreemptions", Map.of("race.randomSchedules", "0")))
                .isEmpty();
    }

    @RaceTest
    void aLoopOutlastsWeakSwapsAndWinners(Race race) {
        Retries weak = new Retries();
        weak.addWeakly(Integer.MAX_VALUE);
        race.promise(ADDS, weak.count.get() == 1);
        addAgainstAWinner(race, Integer.MAX_VALUE);
    }

    @RaceTest
    void aBoundedSpinDoesNotMoveTheClock(Race race) {
        Retries retries = new Retries();
        int rounds = List.of(500, 20_000).get(race.choose(2));
        race.thread("sleeper", () -> retries.spinThenWait(0, 1));
        race.thread("spinner", () -> race.promise("It sees the end", retries.spinThenWait(rounds, 1)));
        race.awaitQuiet();
        race.endSetUp();
        retries.finish();
        race.awaitAll();
        assertThat(race.elapsed()).isZero();
    }

    @RaceTest
    void aBackOffIsNotPolling(Race race) {
        Retries retries = new Retries();
        race.thread("first", retries::addWithBackOff);
        race.thread("second", retries::addWithBackOff);
        race.awaitAll();
        race.promise(ADDS, retries.count.get() == 2);
    }

    @RaceTest
    void needlessWakeUpsAreCounted(Race race) {
        Thread poller = race.thread("poller", new Retries()::poll);
        for (int i = 0; i < 3; i++) {
            race.awaitQuiet();
            race.advance(Duration.ofMillis(5));
        }
        race.awaitQuiet();
        assertThat(race.wakeUps(poller)).isEqualTo(3);
    }

    @RaceTest(preemptions = 0)
    void aScenarioCanWakeAParkedThreadButNotASleepingOne(Race race) throws Exception {
        Thread parked = race.thread("parked", () -> LockSupport.parkNanos(HOURS.toNanos(1)));
        Thread sleeping = race.thread("sleeping", () -> HOURS.sleep(1));
        race.advance(Duration.ZERO);
        race.awaitQuiet();
        race.wakeSpuriously(parked);
        race.wakeSpuriously(sleeping);
        race.awaitQuiet();
        assertThat(parked.isAlive()).isFalse();
        assertThat(sleeping.isAlive()).isTrue();
    }

    @RaceTest
    void pollingMayBeAllowed(Race race) {
        race.letTimePass();
        new Scenarios().polling(race);
    }

    @RaceTest
    void tryLockSucceedsWithoutBystandersOrForTheOwner(Race race) {
        Retries retries = new Retries();
        retries.addIfLockIsFree();
        race.letBystandersHoldLocks();
        retries.lock.lock();
        try {
            retries.addIfLockIsFree();
        } finally {
            retries.lock.unlock();
        }
        race.promise(ADDS, retries.count.get() == 2);
    }

    @RaceTest
    void aRivalIsNeverPreempted(Race race) {
        Retries retries = new Retries();
        race.rival("first", () -> retries.add(1));
        race.rival("second", () -> retries.add(1));
        race.awaitAll();
        race.promise(ADDS, retries.count.get() == 2);
    }

    @RaceTest
    void locksAreCountedForTheirHolder(Race race) {
        Object monitor = new Object();
        ReadWriteLock both = new ReentrantReadWriteLock();
        synchronized (monitor) {
            both.readLock().lock();
            try {
                race.await(
                        race.thread("other", () -> assertThat(race.locksHeld()).isZero()));
                assertThat(race.locksHeld()).isEqualTo(2);
                assertThat(race.locksHeld(monitor)).isOne();
                assertThat(race.locksHeld(monitor, both)).isZero();
            } finally {
                both.readLock().unlock();
            }
        }
        assertThat(race.locksHeld()).isZero();
    }

    private static void addAgainstAWinner(Race race, int tries) {
        Retries retries = new Retries();
        int[] wins = {0};
        race.keepsWinning("winner", 2_500, () -> wins[0] = retries.count.addAndGet(10) / 10);
        race.await(race.thread("loser", () -> retries.add(tries)));
        race.promise(ADDS, retries.count.get() == wins[0] * 10 + 1);
    }

    static class Scenarios {
        private final Retries retries = new Retries();

        @RaceTest
        void weakAtomic(Race race) {
            retries.addWeakly(1);
            race.promise(ADDS, retries.count.get() == 1);
        }

        @RaceTest
        void weakHandle(Race race) {
            retries.setWideWeakly();
            race.promise(ADDS, retries.wide == 1);
        }

        /** Two lost races, within a bound of one preemption. */
        @RaceTest(preemptions = 1)
        void twoTries(Race race) {
            race.thread("loser", () -> retries.add(2));
            race.rival("first", () -> retries.add(1));
            race.rival("second", () -> retries.add(1));
            race.awaitAll();
            race.promise(ADDS, retries.count.get() == 3);
        }

        @RaceTest
        void aThousandTries(Race race) {
            addAgainstAWinner(race, 1_000);
        }

        @RaceTest(preemptions = 0)
        void changedAndChangedBack(Race race) {
            int[] extra = {0};
            race.keepsWinning("toggler", 10, () -> {
                extra[0] ^= 1;
                retries.count.addAndGet(extra[0] == 1 ? 1 : -1);
            });
            race.await(race.thread("adder", retries::addTenFromASecondRead));
            race.promise(ADDS, retries.count.get() == 10 + extra[0]);
        }

        @RaceTest
        void bystander(Race race) {
            race.letBystandersHoldLocks();
            retries.addIfLockIsFree();
            race.promise(ADDS, retries.count.get() == 1);
        }

        @RaceTest
        void spinOfAThousand(Race race) {
            spin(race, 1_000);
        }

        @RaceTest
        void spinOfAMillion(Race race) {
            spin(race, 1_000_000);
        }

        private void spin(Race race, int rounds) {
            race.thread("spinner", () -> race.promise("It waits for the end", retries.spin(rounds)));
            race.thread("finisher", retries::finish);
        }

        @RaceTest(preemptions = 0)
        void swallowedInterrupt(Race race) {
            Thread waiter = race.thread("waiter", () -> {
                retries.awaitAndSwallowInterrupts();
                boolean sent = race.strayInterrupts(Thread.currentThread()) > 0;
                race.promise("An interrupt is kept", Thread.interrupted() == sent);
            });
            race.letInterruptsStray(waiter);
            race.thread("finisher", retries::finish);
        }

        @RaceTest
        void polling(Race race) {
            race.thread("poller", retries::poll);
            race.thread("finisher", retries::finish);
            race.awaitAll();
        }

        @RaceTest(preemptions = 0)
        void lastVariant(Race race) {
            int variant = race.choose(20) * 20 + race.choose(20);
            race.endSetUp();
            race.promise("Not the last variant", variant != 399);
        }

        @RaceTest
        void threePreemptions(Race race) {
            AtomicInteger stage = new AtomicInteger();
            race.thread("writer", () -> {
                stage.set(1);
                stage.set(2);
                stage.set(3);
            });
            race.thread(
                    "reader",
                    () -> race.promise(
                            "The writer is not seen at every stage", !(stage.get() == 1 && stage.get() == 2)));
            race.awaitAll();
        }
    }
}
