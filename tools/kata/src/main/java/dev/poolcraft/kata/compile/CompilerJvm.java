package dev.poolcraft.kata.compile;

import dev.poolcraft.kata.course.UserError;
import dev.poolcraft.kata.jvm.ChildJvm;
import dev.poolcraft.kata.jvm.ResidentJvm;
import dev.poolcraft.kata.verdict.Failure;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * The runner's end of the JVM that runs {@link Javac}. Nothing can stop javac but the end of its JVM, so it has its own,
 * which starts on first use. One thread compiles at a time, though any may close it.
 */
final class CompilerJvm implements AutoCloseable {
    private final Path workingDirectory;
    private final long limitMillis;
    private @Nullable ResidentJvm<CompileRequest.Reply> running;
    private boolean closed;

    CompilerJvm(Path workingDirectory, long limitMillis) {
        this.workingDirectory = workingDirectory;
        this.limitMillis = limitMillis;
    }

    /** @throws CancellationException if this thread is interrupted, or the compiler is closed */
    void compile(CompileRequest request) throws CompileFailure {
        Failure failure;
        try {
            failure = ask(request);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException(
                    "Interrupted while compiling " + request.root().path());
        }
        if (failure != null) {
            throw new CompileFailure(failure);
        }
    }

    private @Nullable Failure ask(CompileRequest request) throws InterruptedException {
        ResidentJvm<CompileRequest.Reply> jvm = start();
        jvm.send(request);
        String how;
        try {
            Optional<CompileRequest.Reply> reply = jvm.receive(limitMillis);
            if (reply.isPresent()) {
                String writeError = reply.get().writeError();
                if (writeError != null) {
                    throw new UncheckedIOException(new IOException(writeError));
                }
                return reply.get().failure();
            }
            how = jvm.exitCode().equals(OptionalInt.of(ChildJvm.OUT_OF_MEMORY_EXIT)) ? "ran out of memory" : "crashed";
        } catch (TimeoutException e) {
            how = "was stopped after " + limitMillis / 1000 + " s";
        } catch (InterruptedException e) {
            if (jvm.drainUntil(reply -> true).isEmpty()) {
                stop();
            }
            throw e;
        }
        stop();
        // If its death was our doing, it must not be taken for a verdict.
        requireOpen();
        return Failure.of(
                Failure.Kind.COMPILE_ERROR,
                "The compiler " + how + " on " + request.root().path() + ". Is some of the code nested very deeply?");
    }

    private ResidentJvm<CompileRequest.Reply> start() throws InterruptedException {
        ResidentJvm<CompileRequest.Reply> jvm;
        synchronized (this) {
            requireOpen();
            if (running != null && running.isAlive()) {
                return running;
            }
            if (ModuleLayer.boot().findModule("jdk.compiler").isEmpty()) {
                throw new UserError("The Java in " + System.getProperty("java.home")
                        + " has no compiler. Install a JDK, 17 or newer, and point JAVA_HOME at it.");
            }
            jvm = new ResidentJvm<>(Javac.class, CompileRequest.Reply.class, List.of(), workingDirectory);
            running = jvm;
        }
        try {
            jvm.awaitStart("the compiler");
        } catch (InterruptedException e) {
            stop();
            throw e;
        }
        return jvm;
    }

    private synchronized void requireOpen() {
        if (closed) {
            throw new CancellationException("The compiler has been closed");
        }
    }

    private synchronized void stop() {
        if (running != null) {
            running.kill();
            running = null;
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        stop();
    }
}
