package dev.poolcraft.testkit;

/** A worker's thread that never runs, and tells a test of each interrupt in place of setting its flag. */
public final class WatchedThread extends Thread {
    private final Runnable onInterrupt;

    /** The action runs on the thread that sends the interrupt. */
    public WatchedThread(Runnable onInterrupt) {
        this.onInterrupt = onInterrupt;
    }

    @Override
    public void interrupt() {
        onInterrupt.run();
    }
}
