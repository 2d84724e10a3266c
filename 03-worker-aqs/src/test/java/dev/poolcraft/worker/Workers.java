package dev.poolcraft.worker;

import dev.poolcraft.testkit.race.ScenarioCode;

/** Workers whose thread is never started, so that a test can play its part. It still has an interrupt flag. */
@ScenarioCode
final class Workers {
    private Workers() {}

    static Worker unstarted() {
        return withFirstTask(null);
    }

    static Worker withFirstTask(Runnable firstTask) {
        return new Worker(firstTask, worker -> {}, Thread::new);
    }

    static Worker idle() {
        Worker worker = unstarted();
        worker.markStarted();
        return worker;
    }

    static Worker busy() {
        Worker worker = idle();
        worker.lock();
        return worker;
    }

    static boolean isInterrupted(Worker worker) {
        return worker.thread().isInterrupted();
    }
}
