package dev.poolcraft.kata.jvm;

import dev.poolcraft.kata.course.UserError;
import dev.poolcraft.race.rewrite.SupportedJdk;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Predicate;

/**
 * The runner's end of a child JVM that answers one request after another. One thread uses it at a time, though any may
 * kill it. The other end is a {@link RunnerLink}.
 *
 * @param <M> the messages that the child sends
 */
public final class ResidentJvm<M> {
    private static final long SECONDS_TO_START = 120;
    private static final long SECONDS_TO_DIE = 2;
    private static final long SECONDS_TO_DRAIN = 2;

    private final Process process;
    private final Channel channel;

    /** Empty stands for the end of the stream. */
    private final BlockingQueue<Optional<M>> messages = new LinkedBlockingQueue<>();

    /** Returns at once, while the JVM starts. */
    public ResidentJvm(Class<?> mainClass, Class<M> messageType, List<String> flags, Path workingDirectory) {
        SupportedJdk.problemWith(Runtime.version().feature()).ifPresent(problem -> {
            throw new UserError(problem);
        });
        try {
            process = ChildJvm.command(flags, List.of(), mainClass.getName(), List.of())
                    .directory(Files.createDirectories(workingDirectory).toFile())
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        channel = new Channel(process.getInputStream(), process.getOutputStream());
        Thread reader = new Thread(() -> read(messageType), mainClass.getSimpleName() + "-reader");
        reader.setDaemon(true);
        reader.start();
    }

    private void read(Class<M> messageType) {
        try {
            while (true) {
                messages.add(Optional.of(channel.receive(messageType)));
            }
        } catch (IOException ended) {
            messages.add(Optional.empty());
        }
    }

    /** Waits for the first message. A JVM that cannot start is nobody's wrong answer, and must not be graded as one. */
    public void awaitStart(String purpose) throws InterruptedException {
        Optional<M> first = messages.poll(SECONDS_TO_START, TimeUnit.SECONDS);
        if (first == null || first.isEmpty()) {
            kill();
            throw new UserError("A JVM for " + purpose + " could not start. Is there " + ChildJvm.HEAP_MEGABYTES
                    + " MB of memory for it?");
        }
    }

    public void send(Object request) {
        try {
            channel.send(request);
        } catch (IOException gone) {
            // The next receive says so.
        }
    }

    /** The next message, or nothing if the JVM has ended or something else has written to its stream. */
    public Optional<M> receive(long limitMillis) throws InterruptedException, TimeoutException {
        Optional<M> next = messages.poll(limitMillis, TimeUnit.MILLISECONDS);
        if (next == null) {
            throw new TimeoutException();
        }
        return next;
    }

    /**
     * For a request whose answer nobody wants any more: discards messages up to the last one of that answer. Returns
     * nothing if it does not come soon. Waiting a moment is cheaper than warming up another JVM.
     */
    public Optional<M> drainUntil(Predicate<M> isLast) {
        try {
            Optional<M> next;
            do {
                next = receive(TimeUnit.SECONDS.toMillis(SECONDS_TO_DRAIN));
            } while (next.isPresent() && !isLast.test(next.get()));
            return next;
        } catch (TimeoutException | InterruptedException givenUp) {
            // The caller has been interrupted once already, and reports that.
            return Optional.empty();
        }
    }

    /** For a JVM whose messages have ended. There is none if it lives on. */
    public OptionalInt exitCode() throws InterruptedException {
        return process.waitFor(SECONDS_TO_DIE, TimeUnit.SECONDS)
                ? OptionalInt.of(process.exitValue())
                : OptionalInt.empty();
    }

    public boolean isAlive() {
        return process.isAlive();
    }

    public void kill() {
        ChildJvm.kill(process);
        process.onExit().join();
    }
}
