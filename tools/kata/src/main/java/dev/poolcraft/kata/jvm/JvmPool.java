package dev.poolcraft.kata.jvm;

import dev.poolcraft.kata.course.UserError;
import dev.poolcraft.kata.verdict.Verdict;
import dev.poolcraft.race.rewrite.SupportedJdk;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.function.Uncheck;

/** Warm JVMs that all run one program. Each is used for as long as it stays healthy, and then replaced. */
public final class JvmPool implements AutoCloseable {
    private final ProcessBuilder command;
    private final int size;
    private final long limitMillis;
    private final Set<ResidentJvm> all = new HashSet<>();

    /** The most recently used is first, because it is the warmest. */
    private final Deque<ResidentJvm> idle = new ArrayDeque<>();

    private boolean closed;

    /**
     * Starts nothing yet.
     *
     * @param program a main class that opens a {@link RunnerLink}
     * @param properties its system properties
     * @param limitMillis how long a JVM may be silent over a request before it is killed
     */
    public JvmPool(
            Class<?> program, Map<String, String> properties, Path workingDirectory, int size, long limitMillis) {
        List<String> flags = properties.entrySet().stream()
                .map(property -> "-D" + property.getKey() + "=" + property.getValue())
                .toList();
        this.command =
                ChildJvm.command(flags, List.of(), program.getName(), List.of()).directory(workingDirectory.toFile());
        this.size = size;
        this.limitMillis = limitMillis;
    }

    /**
     * Starts a JVM if there is none, without waiting for it. The others follow when they are asked for or after the first
     * answer, because on few cores they would only delay that answer.
     */
    public void warmUp() {
        growTo(1);
    }

    private synchronized void growTo(int count) {
        while (!closed && all.size() < Math.min(count, size)) {
            ResidentJvm jvm = Uncheck.get(this::start);
            all.add(jvm);
            idle.addLast(jvm);
        }
    }

    private ResidentJvm start() throws IOException {
        SupportedJdk.problemWith(Runtime.version().feature()).ifPresent(problem -> {
            throw new UserError(problem);
        });
        FileUtils.forceMkdir(command.directory());
        return new ResidentJvm(command);
    }

    /**
     * Waits for a free JVM, and for its answer.
     *
     * @throws CancellationException if this thread is interrupted, or the pool is closed
     */
    public Verdict ask(Object request) {
        try {
            ResidentJvm jvm = take();
            try {
                return jvm.ask(request, limitMillis);
            } finally {
                giveBack(jvm);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("Interrupted while waiting for a verdict");
        }
    }

    private synchronized ResidentJvm take() throws InterruptedException {
        while (true) {
            requireOpen();
            if (idle.isEmpty()) {
                growTo(all.size() + 1);
            }
            ResidentJvm jvm = idle.pollFirst();
            if (jvm == null) {
                wait();
            } else if (jvm.isReusable()) {
                return jvm;
            } else {
                all.remove(jvm);
            }
        }
    }

    private synchronized void giveBack(ResidentJvm jvm) {
        notifyAll();
        // If its death was our doing, it must not be taken for a verdict.
        requireOpen();
        if (jvm.isReusable()) {
            idle.addFirst(jvm);
        } else {
            jvm.kill();
            all.remove(jvm);
        }
        growTo(size);
    }

    private void requireOpen() {
        if (closed) {
            throw new CancellationException("The JVMs have been closed");
        }
    }

    /** Ends every JVM, so that nothing of earlier requests is left for later ones. */
    public synchronized void startAfresh() {
        all.forEach(ResidentJvm::kill);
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
