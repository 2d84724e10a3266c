package dev.poolcraft.kata.jvm;

import dev.poolcraft.kata.course.UserError;
import dev.poolcraft.kata.verdict.Failure;
import dev.poolcraft.kata.verdict.Failure.Kind;
import dev.poolcraft.kata.verdict.Verdict;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The runner's end of a child JVM that answers one request after another with a verdict. One thread uses it at a time,
 * though any may kill it. The other end is a {@link RunnerLink}.
 */
final class ResidentJvm {
    private static final long SECONDS_TO_START = 120;
    private static final long SECONDS_TO_DIE = 2;
    private static final long MILLIS_TO_CANCEL = 2_000;

    private final Process process;
    private final Channel channel;

    /** Empty stands for the end of the stream. */
    private final BlockingQueue<Optional<Reply>> replies = new LinkedBlockingQueue<>();

    private boolean ready;
    private boolean reusable = true;

    /** Returns at once, while the JVM starts. */
    ResidentJvm(ProcessBuilder command) throws IOException {
        process = command.redirectError(ProcessBuilder.Redirect.DISCARD).start();
        channel = new Channel(process.getInputStream(), process.getOutputStream());
        Thread reader = new Thread(this::read, "kata-replies");
        reader.setDaemon(true);
        reader.start();
    }

    private void read() {
        try {
            while (true) {
                replies.add(Optional.ofNullable(channel.receive(Reply.class)));
            }
        } catch (IOException ended) {
            replies.add(Optional.empty());
        }
    }

    /** If the JVM dies, or is silent for {@code limitMillis}, the verdict says so. */
    Verdict ask(Object request, long limitMillis) throws InterruptedException {
        awaitStart();
        reusable = false;
        send(request);
        try {
            return awaitVerdict(limitMillis);
        } catch (InterruptedException e) {
            // Waiting a moment for the answer that nobody wants is cheaper than warming up another JVM.
            send(null);
            awaitVerdict(MILLIS_TO_CANCEL);
            throw e;
        }
    }

    /** A JVM that cannot start is nobody's wrong answer, and must not be graded as one. */
    private void awaitStart() throws InterruptedException {
        if (!ready && !Optional.of(Reply.READY).equals(replies.poll(SECONDS_TO_START, TimeUnit.SECONDS))) {
            reusable = false;
            throw new UserError("A JVM for the compiler or the tests could not start. Is there "
                    + ChildJvm.HEAP_MEGABYTES + " MB of memory for it?");
        }
        ready = true;
    }

    private void send(@Nullable Object request) {
        try {
            channel.send(request);
        } catch (IOException gone) {
            // The end of its replies says so.
        }
    }

    private Verdict awaitVerdict(long limitMillis) throws InterruptedException {
        String test = null;
        while (true) {
            Optional<Reply> next = replies.poll(limitMillis, TimeUnit.MILLISECONDS);
            if (next == null) {
                return failure(Kind.TIME_LIMIT, test, "The test was stopped after " + limitMillis / 1000 + " s.");
            }
            if (next.isEmpty()) {
                return death(test);
            }
            Reply reply = next.get();
            reusable = reply.reusable();
            if (reply.writeError() != null) {
                throw new UncheckedIOException(new IOException(reply.writeError()));
            }
            if (reply.verdict() != null) {
                return reply.verdict();
            }
            test = reply.started();
        }
    }

    private Verdict death(@Nullable String test) throws InterruptedException {
        if (!process.waitFor(SECONDS_TO_DIE, TimeUnit.SECONDS)) {
            return failure(
                    Kind.OUTPUT_FLOOD,
                    test,
                    "The code wrote straight to the process's standard output, which the runner uses. Print to System.out.");
        }
        if (process.exitValue() == ChildJvm.OUT_OF_MEMORY_EXIT) {
            return failure(
                    Kind.OUT_OF_MEMORY,
                    test,
                    "The code ran out of memory (the limit is " + ChildJvm.HEAP_MEGABYTES
                            + " MB). Look for a loop that keeps adding to a collection, or for a huge array.");
        }
        return failure(
                Kind.EXITED,
                test,
                "The JVM ended in the middle of the tests, with status " + process.exitValue() + ".");
    }

    private static Verdict failure(Kind kind, @Nullable String test, String message) {
        return Verdict.of(new Failure(kind, test, message, List.of(), ""));
    }

    /** One that died before it was ready counts, so that its request explains why instead of trying another for ever. */
    boolean isReusable() {
        return reusable && (!ready || process.isAlive());
    }

    void kill() {
        ChildJvm.kill(process);
        process.onExit().join();
    }
}
