package dev.poolcraft;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.StreamHandler;

/** Collects what the library logs, and keeps it off the console, until it is closed. */
final class CapturedLog extends StreamHandler implements AutoCloseable {
    private final Logger library = Logger.getLogger("dev.poolcraft");
    private final BlockingQueue<LogRecord> records = new LinkedBlockingQueue<>();

    CapturedLog() {
        library.addHandler(this);
        library.setUseParentHandlers(false);
    }

    boolean hasAny() {
        return !records.isEmpty();
    }

    /** Waits for the next record. */
    LogRecord next() throws InterruptedException {
        return records.take();
    }

    @Override
    public synchronized void publish(LogRecord logged) {
        records.add(logged);
    }

    @Override
    public synchronized void close() {
        library.removeHandler(this);
        library.setUseParentHandlers(true);
    }
}
