package dev.poolcraft.worker;

import dev.poolcraft.race.ScenarioCode;
import dev.poolcraft.testkit.Tasks;
import dev.poolcraft.testkit.WatchedThread;

/** Workers whose thread is not started, so that a test can play its part. It still has an interrupt flag. */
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

    /** An idle worker on a thread from a user's factory, whose {@code interrupt} throws. */
    static Worker refusingInterrupts() {
        Runnable refuse = Tasks.throwing(new SecurityException("may not be interrupted"));
        Worker worker = new Worker(null, self -> {}, body -> new WatchedThread(refuse));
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
