package dev.poolcraft.worker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.poolcraft.race.Race;
import dev.poolcraft.race.RaceTest;
import dev.poolcraft.testkit.scenario.GeneratedScenarios;
import dev.poolcraft.testkit.scenario.Scenarios;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Scenarios(layer = WorkerSetLayer.class, step = "03.4")
class Step03_04_InterruptSetTest extends GeneratedScenarios {
    private final WorkerSet workers = new WorkerSet();

    private Worker add(Worker worker) {
        workers.add(worker);
        return worker;
    }

    private List<Worker> interrupted() {
        return workers.snapshot().stream().filter(Workers::isInterrupted).toList();
    }

    private void assertMainLockIsFree() {
        assertThat(workers.mainLock().isLocked())
                .as("the main lock is free afterwards, or no worker could ever leave")
                .isFalse();
    }

    @Test
    void everyIdleWorkerIsWokenAndNoOther() {
        Worker idle = add(Workers.idle());
        Worker alsoIdle = add(Workers.idle());
        add(Workers.busy());
        add(Workers.unstarted());
        workers.interruptIdleWorkers();
        assertThat(interrupted())
                .as("both idle workers must wake to see a shutdown; the busy and the unstarted one are spared")
                .containsExactlyInAnyOrder(idle, alsoIdle);
        assertMainLockIsFree();
    }

    @Test
    void interruptOneIdleWorkerWakesOnlyOne() {
        add(Workers.idle());
        add(Workers.idle());
        workers.interruptOneIdleWorker();
        assertThat(interrupted())
                .as("exactly one is woken: it will wake the next as it leaves")
                .hasSize(1);
        assertMainLockIsFree();
    }

    @ParameterizedTest
    @CsvSource({"0, busy", "1, busy", "0, unstarted", "1, unstarted"})
    void anIdleWorkerIsFoundWhereverItStandsInTheSet(int place, String other) {
        add(Workers.unstarted());
        add(Workers.unstarted());
        Worker idle = workers.snapshot().get(place);
        idle.markStarted();
        if (other.equals("busy")) {
            workers.snapshot().get(1 - place).markStarted();
            workers.snapshot().get(1 - place).lock();
        }

        workers.interruptOneIdleWorker();

        assertThat(interrupted())
                .as("a worker that is %s is passed over: search on until an interrupt has been sent", other)
                .containsExactly(idle);
    }

    @Test
    void withNoIdleWorkerNobodyIsWoken() {
        add(Workers.busy());
        add(Workers.unstarted());
        workers.interruptOneIdleWorker();
        assertThat(interrupted())
                .as("neither a busy nor an unstarted worker is idle")
                .isEmpty();
        assertMainLockIsFree();
    }

    @Test
    void stoppingReachesEveryStartedWorker() {
        Worker idle = add(Workers.idle());
        Worker busy = add(Workers.busy());
        add(Workers.unstarted());
        workers.interruptStartedWorkers();
        assertThat(interrupted())
                .as("shutdownNow interrupts the idle and the busy worker, but not the unstarted one")
                .containsExactlyInAnyOrder(idle, busy);
        assertMainLockIsFree();
    }

    @Test
    void theMainLockIsFreedEvenIfAnInterruptThrows() {
        add(Workers.refusingInterrupts());

        Throwable unusedFromIdleWorkers = catchThrowable(workers::interruptIdleWorkers);
        Throwable unusedFromOneIdleWorker = catchThrowable(workers::interruptOneIdleWorker);
        Throwable unusedFromStartedWorkers = catchThrowable(workers::interruptStartedWorkers);

        assertThat(workers.mainLock().isLocked())
                .as("unlock in a finally: a factory's thread may override interrupt, and throw")
                .isFalse();
    }

    @RaceTest
    void wakingAllTakesTheMainLock(Race race) {
        raceTheMainLock(race, workers::interruptIdleWorkers);
    }

    @RaceTest
    void wakingOneTakesTheMainLock(Race race) {
        raceTheMainLock(race, workers::interruptOneIdleWorker);
    }

    @RaceTest
    void stoppingTakesTheMainLock(Race race) {
        raceTheMainLock(race, workers::interruptStartedWorkers);
    }

    private void raceTheMainLock(Race race, Race.Action round) {
        Worker worker = add(Workers.idle());
        race.endSetUp();
        race.thread("closer", round);
        boolean interruptedInTheSet;
        workers.mainLock().lock();
        try {
            workers.remove(worker);
            interruptedInTheSet = Workers.isInterrupted(worker);
        } finally {
            workers.mainLock().unlock();
        }
        race.awaitAll();
        race.promise(
                "A worker that has left the set is not interrupted any more",
                Workers.isInterrupted(worker) == interruptedInTheSet);
    }
}
