package dev.poolcraft.testkit;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;

/** Makes daemon threads named worker-1, worker-2 and so on. Remembers them, and the exceptions that ended them. */
public final class RecordingThreadFactory implements ThreadFactory {
    private final AtomicInteger lastNumber = new AtomicInteger();
    private final List<Thread> threads = new CopyOnWriteArrayList<>();
    private final List<Throwable> uncaught = new CopyOnWriteArrayList<>();

    /** A factory that has made nothing yet. */
    public RecordingThreadFactory() {}

    @Override
    public Thread newThread(Runnable body) {
        Thread thread = new Thread(body, "worker-" + lastNumber.incrementAndGet());
        thread.setDaemon(true);
        thread.setUncaughtExceptionHandler((dying, thrown) -> uncaught.add(thrown));
        threads.add(thread);
        return thread;
    }

    /** Every thread made so far, started or not, oldest first. */
    public List<Thread> threads() {
        return List.copyOf(threads);
    }

    /** The threads that have started and not yet ended. */
    public List<Thread> liveThreads() {
        return threads.stream().filter(Thread::isAlive).toList();
    }

    /** The exceptions that ended threads. They are not printed and fail no test. */
    public List<Throwable> uncaught() {
        return List.copyOf(uncaught);
    }

    /** Waits until exactly {@code count} threads are alive. */
    public void awaitLiveThreads(int count) {
        Poll.until(count + " worker thread(s) are alive", () -> liveThreads().size() == count);
    }
}
