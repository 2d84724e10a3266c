package dev.poolcraft.kata.jvm;

import dev.poolcraft.kata.course.UserError;
import dev.poolcraft.kata.verdict.Failure;
import dev.poolcraft.kata.verdict.Failure.Kind;
import dev.poolcraft.kata.verdict.Verdict;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The runner's end of one test JVM. One thread uses it at a time, though any may kill it. */
final class TestJvm {
    private static final long SECONDS_TO_DIE = 2;
    private static final long SECONDS_TO_START = 120;

    private final Process process;
    private final Channel channel;
    private final long killAfterMillis;

    /** Empty stands for the end of the stream. */
    private final BlockingQueue<Optional<JvmMessage>> messages = new LinkedBlockingQueue<>();

    private boolean ready;
    private boolean reusable = true;

    /** Returns at once. The JVM warms itself up in the background. */
    TestJvm(Map<String, String> properties, Path workingDirectory) {
        killAfterMillis = Limit.KILL_AFTER_MILLIS.in(properties);
        List<String> flags = properties.entrySet().stream()
                .map(property -> "-D" + property.getKey() + "=" + property.getValue())
                .toList();
        try {
            process = ChildJvm.command(flags, List.of(), TestJvmMain.class.getName(), List.of())
                    .directory(Files.createDirectories(workingDirectory).toFile())
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        channel = new Channel(process.getInputStream(), process.getOutputStream());
        Thread reader = new Thread(this::readReports, "test-jvm-reader");
        reader.setDaemon(true);
        reader.start();
    }

    private void readReports() {
        try {
            while (true) {
                messages.add(Optional.of(channel.receive(JvmMessage.class)));
            }
        } catch (IOException ended) {
            messages.add(Optional.empty());
        }
    }

    Verdict run(TestRequest request) throws InterruptedException {
        reusable = false;
        awaitReady();
        try {
            channel.send(request);
        } catch (IOException gone) {
            return death(null);
        }
        String test = null;
        while (true) {
            Optional<JvmMessage> next = messages.poll(killAfterMillis, TimeUnit.MILLISECONDS);
            if (next == null) {
                return failure(Kind.TIME_LIMIT, test, "The test was stopped after " + killAfterMillis / 1000 + " s.");
            }
            if (next.isEmpty()) {
                return death(test);
            }
            Verdict verdict = next.get().verdict();
            if (verdict != null) {
                reusable = next.get().reusable();
                return verdict;
            }
            test = next.get().started();
        }
    }

    /** A JVM that cannot start is nobody's wrong answer, and must not be graded as one. */
    private void awaitReady() throws InterruptedException {
        if (!ready && !Optional.of(JvmMessage.READY).equals(messages.poll(SECONDS_TO_START, TimeUnit.SECONDS))) {
            throw new UserError("A JVM for the tests could not start. Is there " + ChildJvm.HEAP_MEGABYTES
                    + " MB of memory for it, and does JAVA_TOOL_OPTIONS make Java print or listen on a port?");
        }
        ready = true;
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

    /** One that died before it was ready counts, so that its run explains why instead of trying another for ever. */
    boolean isReusable() {
        return reusable && (!ready || process.isAlive());
    }

    void kill() {
        ChildJvm.kill(process);
        process.onExit().join();
    }
}
