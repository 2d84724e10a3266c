package dev.poolcraft.kata.testrun;

import dev.poolcraft.kata.jvm.Reply;
import dev.poolcraft.kata.jvm.RunnerLink;
import dev.poolcraft.kata.verdict.Failure;
import dev.poolcraft.kata.verdict.Verdict;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The program inside a test JVM. It runs one test class after another, until the runner goes away. */
public final class TestJvmMain {
    private static final long LOOK_EVERY_MILLIS = 25;
    private static final long IDLE_MILLIS = 1_500;

    private final RunnerLink runner = new RunnerLink();
    private final BlockingQueue<TestRun> runs = new LinkedBlockingQueue<>();

    private volatile @Nullable TestRun current;
    private volatile @Nullable TestRun explorerWarmUp;

    /** Only the thread that listens to the runner uses this. */
    private @Nullable TestRun latest;

    private TestJvmMain() {}

    public static void main(String[] arguments) throws InterruptedException {
        new TestJvmMain().serve();
    }

    private void serve() throws InterruptedException {
        new Thread(this::watch, "kata-watchdog").start();
        runner.listen(TestRequest.class, this::accept, () -> cancel(latest));
        Runtime.getRuntime().addShutdownHook(new Thread(() -> abandonIf(Watchdog::exitCall)));
        try {
            run(new TestRun(WarmUp.REQUEST, test -> {}));
            runner.send(Reply.READY);
            serveUntilIdle();
            warmUpExplorer();
            while (true) {
                runner.send(run(runs.take()));
            }
        } finally {
            Runtime.getRuntime().halt(1);
        }
    }

    private void serveUntilIdle() throws InterruptedException {
        TestRun next;
        while ((next = runs.poll(IDLE_MILLIS, TimeUnit.MILLISECONDS)) != null) {
            runner.send(run(next));
        }
    }

    /** Uses the time in which the learner reads and types. A request cuts it short. */
    private void warmUpExplorer() {
        TestRun run = new TestRun(RaceWarmUp.REQUEST, test -> {});
        // Published before the look at the queue, so a request is either seen here or cancels the run.
        explorerWarmUp = run;
        if (runs.isEmpty()) {
            run.execute();
        }
        explorerWarmUp = null;
    }

    private void accept(TestRequest request) {
        latest = new TestRun(request, test -> runner.send(Reply.started(test)));
        runs.add(latest);
        cancel(explorerWarmUp);
    }

    private static void cancel(@Nullable TestRun run) {
        if (run != null) {
            run.cancel();
        }
    }

    private Reply run(TestRun run) throws InterruptedException {
        LeakCheck leaks = new LeakCheck();
        current = run;
        Verdict verdict = run.execute();
        current = null;
        return Reply.finished(verdict, leaks.findsNone());
    }

    private void watch() {
        while (true) {
            abandonIf(Watchdog::look);
            try {
                Thread.sleep(LOOK_EVERY_MILLIS);
            } catch (InterruptedException ignored) {
                // Only the code under test could have sent this, and the watch must go on.
            }
        }
    }

    /** Java cannot stop a thread, so the only way out of a runaway test is to end the JVM. */
    private void abandonIf(Function<Watchdog, Optional<Failure>> runaway) {
        TestRun run = current;
        if (run != null) {
            runaway.apply(run.watchdog()).ifPresent(failure -> runner.sendLast(run.cutShort(failure)));
        }
    }
}
