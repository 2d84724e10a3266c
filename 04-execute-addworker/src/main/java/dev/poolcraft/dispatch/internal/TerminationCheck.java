package dev.poolcraft.dispatch.internal;

/** Asks "can the pool end now?". Whoever removes a worker or a queued task must ask. Layer 06 implements this. */
public interface TerminationCheck {
    /** Terminates the pool if it is shut down and has nothing left to do. */
    void tryTerminate();
}
