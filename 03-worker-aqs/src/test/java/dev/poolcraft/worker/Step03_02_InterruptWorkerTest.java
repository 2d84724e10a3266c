package dev.poolcraft.worker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.poolcraft.race.Race;
import dev.poolcraft.race.RaceTest;
import dev.poolcraft.testkit.scenario.GeneratedScenarios;
import dev.poolcraft.testkit.scenario.Scenarios;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

@Scenarios(layer = WorkerLayer.class, step = "03.2")
class Step03_02_InterruptWorkerTest extends GeneratedScenarios {
    @Test
    void anIdleWorkerIsInterruptedAndStaysIdle() {
        Worker worker = Workers.idle();
        assertThat(worker.interruptIfIdle())
                .as("interruptIfIdle says that it found the worker idle")
                .isTrue();
        assertThat(Workers.isInterrupted(worker))
                .as("the worker's thread is interrupted, which wakes it from its wait for a task")
                .isTrue();
        assertThat(worker.isBusy())
                .as("the lock is free again, or the worker could never run another task")
                .isFalse();
    }

    @Test
    void aBusyWorkerIsLeftAlone() throws Exception {
        Worker worker = Workers.busy();
        assertThat(compute("closer", worker::interruptIfIdle).join())
                .as("interruptIfIdle returns false for a busy worker, without waiting for its task")
                .isFalse();
        assertThat(Workers.isInterrupted(worker))
                .as("an orderly shutdown disturbs no task")
                .isFalse();
        assertThat(worker.isBusy())
                .as("the lock is still the task's: only free what you took")
                .isTrue();
    }

    @Test
    void aTaskDoesNotInterruptItself() {
        Worker worker = Workers.busy();
        worker.interruptIfIdle();
        assertThat(Workers.isInterrupted(worker))
                .as("a worker is busy even when it is its own task that asks")
                .isFalse();
    }

    @Test
    void anUnstartedWorkerIsNeverInterrupted() {
        Worker worker = Workers.unstarted();
        assertThat(worker.interruptIfIdle())
                .as("an unstarted worker does not count as idle")
                .isFalse();
        worker.interruptIfStarted();
        assertThat(Workers.isInterrupted(worker))
                .as("neither method interrupts an unstarted worker: its thread may be in the factory's own code")
                .isFalse();
    }

    @Test
    void interruptIfStartedReachesBusyAndIdleAlike() {
        Worker busy = Workers.busy();
        Worker idle = Workers.idle();
        busy.interruptIfStarted();
        idle.interruptIfStarted();
        assertThat(Workers.isInterrupted(busy))
                .as("a busy worker is interrupted: that is how shutdownNow stops a task")
                .isTrue();
        assertThat(Workers.isInterrupted(idle))
                .as("an idle worker is interrupted, or it sleeps on")
                .isTrue();
        assertThat(busy.isBusy()).as("the lock is still the task's").isTrue();
    }

    @Test
    void theLockIsFreedEvenIfTheInterruptThrows() {
        Worker worker = Workers.refusingInterrupts();

        Throwable unused = catchThrowable(worker::interruptIfIdle);

        assertThat(worker.isBusy())
                .as("unlock in a finally: a factory's thread may override interrupt, and throw")
                .isFalse();
    }

    @RaceTest
    void anInterruptForAnIdleWorkerNeverLandsOnItsNextTask(Race race) {
        Consumer<Worker> runOneTask = self -> {
            self.lock();
            Thread.interrupted();
            race.step("the task runs");
            race.promise("An interrupt meant for an idle worker never hits a task", !Thread.interrupted());
            self.unlock();
        };
        Worker worker = new Worker(null, runOneTask, Thread::new);
        worker.markStarted();
        race.endSetUp();
        race.mustFinish("interruptIfIdle frees the lock with unlock, which wakes a worker that waits for it");
        worker.thread().start();
        race.thread("closer", worker::interruptIfIdle);
        race.await(worker.thread());
    }
}
