package dev.poolcraft.kata.testrun;

import dev.poolcraft.kata.jvm.Limit;
import dev.poolcraft.kata.verdict.Verdict;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;

/** Warm JVMs that run test classes. Each is used for as long as it stays healthy, and then replaced. */
public final class TestJvmPool implements AutoCloseable {
    private final int size;
    private final Map<String, String> properties;
    private final Path workingDirectory;

    private final Set<TestJvm> all = new HashSet<>();

    /** The most recently used is first, because it is the warmest. */
    private final Deque<TestJvm> idle = new ArrayDeque<>();

    private boolean closed;

    /** The tests get {@code properties} as system properties. */
    public TestJvmPool(int size, Map<String, String> properties, Path workingDirectory) {
        this.size = size;
        this.properties = Limit.addedTo(properties);
        this.workingDirectory = workingDirectory;
    }

    /** Starts whichever JVMs are missing, without waiting for them. */
    public synchronized void warmUp() {
        while (!closed && all.size() < size) {
            TestJvm jvm = new TestJvm(properties, workingDirectory);
            all.add(jvm);
            idle.addLast(jvm);
        }
    }

    /**
     * Waits for a free JVM and runs the class in it.
     *
     * @throws CancellationException if this thread is interrupted, or the pool is closed
     */
    public Verdict run(TestRequest request) {
        try {
            TestJvm jvm = take();
            try {
                return jvm.run(request);
            } finally {
                giveBack(jvm);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("Interrupted while running " + request.testClass());
        }
    }

    private synchronized TestJvm take() throws InterruptedException {
        while (!closed) {
            warmUp();
            TestJvm jvm = idle.pollFirst();
            if (jvm == null) {
                wait();
            } else if (jvm.isReusable()) {
                return jvm;
            } else {
                all.remove(jvm);
            }
        }
        throw new CancellationException("The test JVMs have been closed");
    }

    private synchronized void giveBack(TestJvm jvm) {
        notifyAll();
        if (closed) {
            // Its death was our doing, and must not be taken for a verdict.
            throw new CancellationException("The test JVMs have been closed");
        }
        if (jvm.isReusable()) {
            idle.addFirst(jvm);
        } else {
            jvm.kill();
            all.remove(jvm);
            warmUp();
        }
    }

    /** Ends every JVM, so that nothing of earlier runs is left for later ones.  */
    public synchronized void startAfresh() {
        all.forEach(TestJvm::kill);
        all.clear();
        idle.clear();
    }

    @Override
    public synchronized void close() {
        closed = true;
        startAfresh();
        notifyAll();
    }
}
