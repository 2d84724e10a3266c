package dev.poolcraft.kata.testrun;

import dev.poolcraft.kata.course.UserError;
import dev.poolcraft.kata.jvm.ChildJvm;
import dev.poolcraft.kata.jvm.Limit;
import dev.poolcraft.kata.jvm.ResidentJvm;
import dev.poolcraft.kata.verdict.Failure;
import dev.poolcraft.kata.verdict.Failure.Kind;
import dev.poolcraft.kata.verdict.Verdict;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** The runner's end of one test JVM. One thread uses it at a time, though any may kill it. */
final class TestJvm {
    private final ResidentJvm<JvmMessage> jvm;
    private final long killAfterMillis;
    private boolean ready;
    private boolean reusable = true;

    /** Returns at once. The JVM warms itself up in the background. */
    TestJvm(Map<String, String> properties, Path workingDirectory) {
        killAfterMillis = Limit.KILL_AFTER_MILLIS.in(properties);
        List<String> flags = properties.entrySet().stream()
                .map(property -> "-D" + property.getKey() + "=" + property.getValue())
                .toList();
        jvm = new ResidentJvm<>(TestJvmMain.class, JvmMessage.class, flags, workingDirectory);
    }

    Verdict run(TestRequest request) throws InterruptedException {
        if (!ready) {
            awaitStart();
        }
        reusable = false;
        jvm.send(new RunnerMessage(request));
        String test = null;
        try {
            while (true) {
                Optional<JvmMessage> next = jvm.receive(killAfterMillis);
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
        } catch (TimeoutException e) {
            return failure(Kind.TIME_LIMIT, test, "The test was stopped after " + killAfterMillis / 1000 + " s.");
        } catch (InterruptedException e) {
            jvm.send(RunnerMessage.CANCEL);
            reusable = jvm.drainUntil(message -> message.verdict() != null)
                    .filter(JvmMessage::reusable)
                    .isPresent();
            throw e;
        }
    }

    private void awaitStart() throws InterruptedException {
        try {
            jvm.awaitStart("the tests");
            ready = true;
        } catch (UserError cannotStart) {
            reusable = false;
            throw cannotStart;
        }
    }

    private Verdict death(@Nullable String test) throws InterruptedException {
        OptionalInt exitCode = jvm.exitCode();
        if (exitCode.isEmpty()) {
            return failure(
                    Kind.OUTPUT_FLOOD,
                    test,
                    "The code wrote straight to the process's standard output, which the runner uses. Print to System.out.");
        }
        if (exitCode.getAsInt() == ChildJvm.OUT_OF_MEMORY_EXIT) {
            return failure(
                    Kind.OUT_OF_MEMORY,
                    test,
                    "The code ran out of memory (the limit is " + ChildJvm.HEAP_MEGABYTES
                            + " MB). Look for a loop that keeps adding to a collection, or for a huge array.");
        }
        return failure(
                Kind.EXITED,
                test,
                "The JVM ended in the middle of the tests, with status " + exitCode.getAsInt() + ".");
    }

    private static Verdict failure(Kind kind, @Nullable String test, String message) {
        return Verdict.of(new Failure(kind, test, message, List.of(), ""));
    }

    /** One that died before it was ready counts, so that its run explains why instead of trying another for ever. */
    boolean isReusable() {
        return reusable && (!ready || jvm.isAlive());
    }

    void kill() {
        jvm.kill();
    }
}
