package dev.poolcraft.ctl;

import static dev.poolcraft.ctl.RunState.SHUTDOWN;
import static dev.poolcraft.ctl.RunState.STOP;
import static dev.poolcraft.ctl.RunState.TERMINATED;

import dev.poolcraft.ctl.Ctl.Snapshot;
import dev.poolcraft.executor.NamedThreadFactory;
import dev.poolcraft.executor.TaskCompletionService;
import dev.poolcraft.executor.ThreadPerTaskExecutor;
import java.io.PrintStream;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionService;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;

/** Runs on your layers 01 and 02: a pool's whole life as its control word sees it, with real threads competing. */
public final class CtlDemo {
    private static final int SUBMITTERS = 16;

    private final Ctl ctl = new Ctl();
    private final Executor threads = new ThreadPerTaskExecutor(new NamedThreadFactory("demo", true));
    private final PrintStream out;

    CtlDemo(PrintStream out) {
        this.out = out;
    }

    public static void main(String[] args) throws Exception {
        new CtlDemo(System.out).run();
    }

    void run() throws Exception {
        PoolLimits limits = new PoolLimits(1, Sizing.threadsFor(2, 1.0, 15, 10), 0, false);
        out.println(
                "2 cores, and tasks that wait 15 ms for every 10 ms of work: at most " + limits.maximum() + " workers");
        show("a new pool");

        int admitted = winnersOf(SUBMITTERS, () -> reserveSlot(limits));
        show(SUBMITTERS + " threads ask for a slot at once; admitted: " + admitted);

        ctl.advanceTo(SHUTDOWN);
        show("shutdown");
        ctl.advanceTo(STOP);
        show("shutdownNow");
        ctl.advanceTo(SHUTDOWN);
        show("shutdown again, which changes nothing");

        int tidiers = winnersOf(admitted, () -> {
            ctl.removeWorker();
            return ctl.tryTidy(ctl.read());
        });
        show("every worker leaves and tries to tidy; chosen: " + tidiers);

        ctl.advanceTo(TERMINATED);
        show("the terminated hook has run");
    }

    /** Read, decide, compare-and-set, and decide afresh if the word has changed: the heart of kata 04's addWorker. */
    private boolean reserveSlot(PoolLimits limits) {
        while (true) {
            Snapshot seen = ctl.read();
            if (!seen.isRunning() || seen.workerCount() >= limits.maximum()) {
                return false;
            }
            if (ctl.tryAddWorker(seen)) {
                return true;
            }
        }
    }

    private int winnersOf(int contestants, Callable<Boolean> attempt) throws Exception {
        CompletionService<Boolean> results = new TaskCompletionService<>(threads);
        CountDownLatch ready = new CountDownLatch(contestants);
        for (int i = 0; i < contestants; i++) {
            results.submit(() -> {
                ready.countDown();
                ready.await();
                return attempt.call();
            });
        }
        int winners = 0;
        for (int i = 0; i < contestants; i++) {
            winners += results.take().get() ? 1 : 0;
        }
        return winners;
    }

    private void show(String event) {
        Snapshot now = ctl.read();
        String bits = Words.bits(CtlBits.pack(now.state(), now.workerCount()));
        out.printf(Locale.ROOT, "%s  %-10s %d  %s%n", bits, now.state(), now.workerCount(), event);
    }
}
