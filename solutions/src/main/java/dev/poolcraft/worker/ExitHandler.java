package dev.poolcraft.worker;

/** Whom a worker tells that it is leaving. Layer 05 implements this. */
public interface ExitHandler {
    /**
     * Called once, on the worker's own thread, as its last act.
     *
     * @param abruptly true if a throwable ended the run loop, false if the task source returned null
     */
    void processWorkerExit(Worker worker, boolean abruptly);
}
