package dev.poolcraft.fetch;

import static dev.poolcraft.ctl.RunState.RUNNING;
import static dev.poolcraft.ctl.RunState.SHUTDOWN;
import static dev.poolcraft.ctl.RunState.STOP;
import static dev.poolcraft.testkit.Tasks.TASK;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.poolcraft.race.Race;
import dev.poolcraft.race.ScenarioCode;
import dev.poolcraft.testkit.scenario.Operation;
import dev.poolcraft.testkit.scenario.Timeline;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.function.IntPredicate;

/** Workers that ask for their next task, while tasks come and go and the pool is resized or shut down. */
@ScenarioCode
final class FetchLayer extends PoolLayer implements IdleWait {
    private final List<Fetch> fetches = new ArrayList<>();
    private TaskFetcher fetcher;
    private boolean firstPollsExpire;

    /** One call of getTask. */
    private final class Fetch {
        final Thread thread = Thread.currentThread();

        /** Since its last wait ended: what it may base its next decision on. */
        Timeline<Moment>.Window window = timeline.fromNow();

        /** Since it was last told to look again. */
        Timeline<Moment>.Window sinceWoken;

        /** The limit of its latest wait, or null for take. */
        Long keepAlive;

        Runnable received;
        boolean timedOut;
        boolean over;

        boolean mayWait(Timeline<Moment>.Window seen) {
            // An interrupt that is still pending may be taken to have restarted the keep-alive already.
            boolean surelyTimedOut = timedOut && sinceWoken == null;
            return anyMix(seen, now -> !isOutOfWork(now))
                    && anyMix(seen, now -> !isSurplus(now, surelyTimedOut))
                    && anyMix(seen, now -> mayTimeOut(now) == (keepAlive != null))
                    && (keepAlive == null || seen.sometimes(now -> now.limits().keepAliveNanos() == keepAlive));
        }

        boolean mayLeave(IntPredicate count) {
            // The state before the queue: a queue that was empty while the pool was running proves nothing.
            return window.sometimes(FetchLayer::isOutOfWork)
                    || anyMix(window, now -> count.test(now.count()) && isSurplus(now, timedOut));
        }
    }

    private static boolean isOutOfWork(Moment now) {
        return now.state().isAtLeast(STOP) || (now.state() == SHUTDOWN && now.queued() == 0);
    }

    private static boolean mayTimeOut(Moment now) {
        return now.limits().coreTimesOut() || now.count() > now.limits().core();
    }

    private static boolean isSurplus(Moment now, boolean timedOut) {
        return (now.count() > now.limits().maximum() || (timedOut && mayTimeOut(now)))
                && (now.count() > 1 || now.queued() == 0);
    }

    FetchLayer(Race race, String step) {
        super(race, step);
        draws = 250;
        Operation fetch = gap("05.3", "getTask", this::fetch)
                .withoutStrayInterrupts()
                .waitsWhile(
                        "A worker that is interrupted looks at the state and the limits again",
                        () -> fetches.stream()
                                .allMatch(
                                        each -> each.over || each.sinceWoken == null || each.mayWait(each.sinceWoken)),
                        () -> pool.queue().add(TASK));
        rival("submitter", () -> pool.queue().add(TASK)).when(this::isRunning);
        rival("takes task", () -> pool.queue().poll()).when(() -> !pool.queue().isEmpty());
        rival("shutdown", () -> wakeAfter(() -> pool.ctl().advanceTo(SHUTDOWN))).when(this::isRunning);
        rival("shutdownNow", () -> wakeAfter(() -> pool.ctl().advanceTo(STOP)));
        rival("shrink", () -> wakeAfter(() -> pool.limits().set(sizes(0, 1))));
        rival("grow", () -> pool.limits().set(sizes(4, 4)));
        rival("interrupt", () -> wakeAfter(() -> {}));
        rival("newcomer", () -> join(4));
        comesAndGoes("visitor", () -> join(4), this::leave);
        rival("crash", () -> {
            if (claimSlot()) {
                leave();
            }
        });
        timePasses();
        keepsWinning("newcomers", this::countAnother)
                .when(() -> pool.ctl().workerCount() > pool.limits().get().maximum()
                        || pool.ctl().state() == STOP);

        startAt(RUNNING, 2, 0, sizes(2, 2));
        startAt(RUNNING, 2, 1, sizes(1, 2));
        startAt(RUNNING, 3, 1, sizes(1, 2));
        startAt(SHUTDOWN, 2, 1, sizes(2, 2));
        startAt(STOP, 2, 0, sizes(2, 2));
        startAt(RUNNING, 3, 0, sizes(2, 3), ". One worker waits already", () -> begin(fetch));
        String expiring = ". Every wait for a task runs out at once, the first time";
        startAt(RUNNING, 2, 0, sizes(1, 2), expiring, () -> firstPollsExpire = true);
        startAt(RUNNING, 1, 0, sizes(1, 1).withCoreTimesOut(true), expiring, () -> firstPollsExpire = true);
    }

    @Override
    void created() {
        fetcher = new TaskFetcher(pool, this);
        timeline.everyChange("Just as many workers leave as are surplus", (before, after) -> {
            boolean byRival = rivalChangedCount;
            rivalChangedCount = false;
            return byRival
                    || after.count() == before.count()
                    || (after.count() < before.count()
                            && fetches.stream().anyMatch(fetch -> fetch.mayLeave(count -> count == before.count())));
        });
    }

    private void countAnother() {
        if (pool.ctl().tryAddWorker(pool.ctl().read())) {
            expectedCount++;
            rivalChangedCount = true;
        }
    }

    private void fetch() {
        if (!claimSlot()) {
            return;
        }
        Fetch fetch = new Fetch();
        fetches.add(fetch);
        Runnable task = fetcher.getTask();
        fetch.over = true;
        race.promise(
                "getTask returns the task that it got from idle, and no other", Objects.equals(task, fetch.received));
        if (task == null) {
            expectedCount--;
            race.promise(
                    "A worker leaves only if it is surplus or the pool is out of work", fetch.mayLeave(any -> true));
        }
    }

    private void wakeAfter(Runnable change) {
        change.run();
        race.step("interrupts the idle workers");
        for (Fetch fetch : fetches) {
            if (!fetch.over) {
                fetch.sinceWoken = timeline.fromNow();
                fetch.thread.interrupt();
            }
        }
    }

    @Override
    public Runnable take() throws InterruptedException {
        return await(null);
    }

    @Override
    public Runnable poll(long keepAliveNanos) throws InterruptedException {
        return await(keepAliveNanos);
    }

    private Runnable await(Long keepAlive) throws InterruptedException {
        Fetch fetch = fetches.stream()
                .filter(each -> !each.over && each.thread.equals(Thread.currentThread()))
                .findFirst()
                .orElseThrow();
        boolean expires = firstPollsExpire && fetch.keepAlive == null;
        fetch.keepAlive = keepAlive;
        promiseNoLock("A worker waits with no lock held, so that all can wait at once");
        race.promise("A worker that has got a task returns it", fetch.received == null);
        race.promise(
                "Before each wait a worker looks afresh: it leaves, polls for the keep-alive, or takes",
                fetch.mayWait(fetch.window));
        fetch.timedOut = false;
        try {
            BlockingQueue<Runnable> queue = pool.queue();
            fetch.received = keepAlive == null ? queue.take() : queue.poll(expires ? 0 : keepAlive, NANOSECONDS);
            fetch.timedOut = fetch.received == null;
            return fetch.received;
        } finally {
            fetch.window = timeline.fromNow();
        }
    }
}
