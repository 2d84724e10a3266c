package dev.poolcraft.worker;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.race.Race;
import dev.poolcraft.race.RaceTest;
import dev.poolcraft.testkit.scenario.GeneratedScenarios;
import dev.poolcraft.testkit.scenario.Scenarios;
import org.junit.jupiter.api.Test;

@Scenarios(layer = WorkerLayer.class, step = "03.1")
class Step03_01_WorkerLockTest extends GeneratedScenarios {
    @Test
    void aWorkerCannotBeLockedUntilItHasStarted() {
        Worker worker = Workers.unstarted();
        assertThat(worker.tryLock())
                .as("tryLock fails on an unstarted worker, so nobody takes it for idle")
                .isFalse();
        assertThat(worker.isBusy())
                .as("an unstarted worker runs no task, so it is not busy")
                .isFalse();
        worker.markStarted();
        assertThat(worker.tryLock())
                .as("markStarted opens the lock, or the worker could never run a task")
                .isTrue();
    }

    @Test
    void theWorkerIsBusyExactlyWhileItsLockIsHeld() {
        Worker worker = Workers.idle();
        assertThat(worker.isBusy()).as("a worker that has just started is idle").isFalse();
        worker.lock();
        assertThat(worker.isBusy())
                .as("a held lock means busy: that is all the pool knows of a task")
                .isTrue();
        worker.unlock();
        assertThat(worker.isBusy()).as("after unlock the worker is idle again").isFalse();
        assertThat(worker.tryLock())
                .as("a freed lock can be taken again, for the next task")
                .isTrue();
    }

    @Test
    void anotherThreadCannotTakeAHeldLock() throws Exception {
        Worker worker = Workers.busy();
        assertThat(compute("closer", worker::tryLock).join())
                .as("tryLock fails on a busy worker, which is how shutdown spares its task")
                .isFalse();
        assertThat(worker.isBusy()).as("a failed tryLock changes nothing").isTrue();
    }

    @Test
    void theHolderCannotTakeTheLockAgain() {
        assertThat(Workers.busy().tryLock())
                .as("the lock is not reentrant, or a task that calls shutdown would take its own worker for idle")
                .isFalse();
    }

    @RaceTest
    void unlockWakesAThreadThatWaits(Race race) {
        Worker worker = Workers.busy();
        race.endSetUp();
        race.mustFinish("A thread that waits for the lock is woken when it is freed");
        race.thread("worker", worker::lock);
        worker.unlock();
        race.awaitAll();
        race.promise("The woken thread holds the lock", worker.isBusy());
    }
}
