package dev.poolcraft.kata.testrun;

import dev.poolcraft.kata.jvm.RunnerLink;
import dev.poolcraft.kata.verdict.Failure;
import dev.poolcraft.kata.verdict.Verdict;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The program inside a test JVM. It runs one test class after another, until the runner goes away. */
final class TestJvmMain {
    private static final long LOOK_EVERY_MILLIS = 25;
    private static final long IDLE_MILLIS = 1_500;

    private final RunnerLink<RunnerMessage> runner = RunnerLink.open(RunnerMessage.class);
    private final BlockingQueue<TestRun> runs = new LinkedBlockingQueue<>();
    private final Replays replays = new Replays();
    private volatile @Nullable TestRun current;
    private volatile @Nullable TestRun explorerWarmUp;

    private TestJvmMain() {}

    public static void main(String[] arguments) throws InterruptedException {
        new TestJvmMain().serve();
    }

    private void serve() throws InterruptedException {
        new Thread(this::watch, "kata-watchdog").start();
        new Thread(this::listen, "kata-listener").start();
        Runtime.getRuntime().addShutdownHook(new Thread(this::reportExit));
        try {
            run(new TestRun(WarmUp.REQUEST, test -> {}));
            runner.send(JvmMessage.READY);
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

    /** On a thread of its own, because a cancellation comes while the main thread is running tests. */
    private void listen() {
        TestRun latest = null;
        while (true) {
            TestRequest request = runner.nextRequest().request();
            if (request != null) {
                latest = new TestRun(request, test -> runner.send(JvmMessage.started(test)));
                runs.add(latest);
                TestRun warmUp = explorerWarmUp;
                if (warmUp != null) {
                    warmUp.cancel();
                }
            } else if (latest != null) {
                latest.cancel();
            }
        }
    }

    private JvmMessage run(TestRun run) throws InterruptedException {
        Leftovers leftovers = new Leftovers();
        current = run;
        TestRequest.Steering steering = run.request().steering();
        Verdict verdict = steering == null ? run.execute() : run.steer(replays, steering);
        current = null;
        return JvmMessage.finished(verdict, leftovers.areHarmless());
    }

    private void watch() {
        while (true) {
            TestRun run = current;
            if (run != null) {
                run.watchdog().look().ifPresent(failure -> abandon(run, failure));
            }
            try {
                Thread.sleep(LOOK_EVERY_MILLIS);
            } catch (InterruptedException ignored) {
                // Only the code under test could have sent this, and the watch must go on.
            }
        }
    }

    private void reportExit() {
        TestRun run = current;
        if (run != null) {
            run.watchdog().exitCall().ifPresent(failure -> abandon(run, failure));
        }
    }

    /** Java cannot stop a thread, so the only way out of a runaway test is to end the JVM. */
    private void abandon(TestRun run, Failure failure) {
        runner.sendLast(JvmMessage.finished(run.cutShort(failure), false));
    }
}
