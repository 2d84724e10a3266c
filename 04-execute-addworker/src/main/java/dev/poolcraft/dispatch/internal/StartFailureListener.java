package dev.poolcraft.dispatch.internal;

/** Hears that a worker's thread could not be made or started. */
public interface StartFailureListener {
    /** Called after the rollback, with no lock held. Queued tasks may now be without a worker. */
    void workerStartFailed(Throwable cause);
}
