package dev.poolcraft.shutdown;

import static dev.poolcraft.ctl.RunState.RUNNING;
import static dev.poolcraft.ctl.RunState.SHUTDOWN;
import static dev.poolcraft.ctl.RunState.STOP;
import static dev.poolcraft.ctl.RunState.TERMINATED;
import static dev.poolcraft.ctl.RunState.TIDYING;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.poolcraft.ctl.Ctl.Snapshot;
import dev.poolcraft.ctl.RunState;
import dev.poolcraft.executor.internal.Deadline;
import dev.poolcraft.race.Race;
import dev.poolcraft.race.ScenarioCode;
import dev.poolcraft.shutdown.EndingPool.Interrupt;
import dev.poolcraft.shutdown.EndingPool.Member;
import dev.poolcraft.shutdown.EndingPool.Moment;
import dev.poolcraft.testkit.scenario.Layer;
import dev.poolcraft.testkit.scenario.Operation;
import dev.poolcraft.testkit.scenario.Timeline;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The way from RUNNING to TERMINATED: all who move a pool along it, wait for its end, or get in the way. */
@ScenarioCode
final class TerminationLayer extends Layer {
    private EndingPool pool;
    private final List<Thread> closers = new ArrayList<>();
    private boolean stopAsked;

    private boolean hasStopped;
    private Duration announcedAt;

    /** The pool just after each change of its state, until all that goes with that change has been done. */
    private final List<Moment> unfinishedMoves = new ArrayList<>();

    /** Whether a stand-in, which interrupts nobody and calls no hook, has moved the state. */
    private boolean movedByStandIn;

    TerminationLayer(Race race, String step) {
        super(race, step);
        draws = isStep("06.3") ? 250 : isStep("06.6") ? 20 : 70;
        Operation await = waiting(gap("06.1", "await", () -> await(false)).interruptible());
        Operation timedAwait = waiting(
                        gap("06.1", "timed await", () -> await(true)).interruptible())
                .timed();
        bystander(() -> pool.workers.mainLock());
        if (isStep("06.1")) {
            gap("06.1", "announce", this::announce)
                    .when(() -> pool.ctl.state() == TIDYING)
                    .once();
            timePasses();
            startAt(SHUTDOWN, 1, 0, 0);
            startAt(TIDYING, 0, 0, 0);
            startAt(TIDYING, 0, 0, 0, ", and then terminates", this::announce);
            startWithoutRivals("Three threads wait for a pool at TIDYING", () -> {
                create(TIDYING, 0, 0, 0);
                begin(await, timedAwait, await);
            });
            startWithoutRivals(
                    "A thread that waits for a pool at TIDYING has been woken for nothing many times", () -> {
                        create(TIDYING, 0, 0, 0);
                        begin(await);
                        wakeManyTimes(pool::signalWaiters);
                    });
            startAt(TIDYING, 0, 0, 0, ". A timed wait is half over", () -> {
                begin(timedAwait);
                race.advance(LIMIT.dividedBy(2));
            });
        } else {
            await.when(() -> false);
            timedAwait.when(() -> false);
            declareEnding(await);
        }
        rival("worker exit", () -> pool.removeWorker()).when(() -> pool.ctl.workerCount() > 0);
    }

    private void declareEnding(Operation await) {
        if (isStep("06.2")) {
            gap("06.2", "tidy", this::tidy);
        }
        gap("06.3", "tryTerminate", this::tryTerminate).when(() -> !isStep("06.6"));
        if (reached("06.4")) {
            gap("06.4", "shutdown", this::shutdown);
        } else {
            rival("shutdown", () -> moveTo(SHUTDOWN)).when(() -> pool.ctl.state() == RUNNING);
        }
        if (reached("06.5")) {
            gap("06.5", "shutdownNow", this::shutdownNow);
        } else {
            rival("shutdownNow", () -> moveTo(STOP));
        }
        Operation close = gap("06.6", "close", this::close)
                .alsoWithFlagSet()
                .waitsWhile(
                        "close wakes when the pool terminates, and stops the pool if it is interrupted",
                        () -> pool.ctl.state() != RUNNING
                                && pool.ctl.state() != TERMINATED
                                && (pool.ctl.state() == STOP || closers.stream().noneMatch(this::wasInterrupted)),
                        this::bringTheEndNearer);
        rival("submitter", () -> pool.submit()).preemptible().when(() -> !isStep("06.6"));
        rival("takes task", () -> pool.takeTask()).when(() -> !pool.queue.isEmpty());
        rival("new worker", () -> pool.addWorker());

        startAt(SHUTDOWN, 0, 0, 0);
        if (isStep("06.2")) {
            startAt(STOP, 0, 0, 0, ". A thread waits", () -> begin(await));
            startAt(SHUTDOWN, 0, 0, 0, ". The hook will throw", () -> pool.hookThrows = true);
            return;
        }
        startAt(RUNNING, 0, 0, 0);
        startAt(RUNNING, 1, 1, 2);
        if (isStep("06.3", "06.4")) {
            startAt(RUNNING, 1, 0, 0);
            startAt(SHUTDOWN, 2, 0, 0);
            startAt(SHUTDOWN, 1, 0, 1);
            startAt(STOP, 1, 1, 0);
        } else if (isStep("06.5")) {
            startAt(STOP, 0, 1, 0);
            start("The pool is at SHUTDOWN, and a delay queue holds two tasks that are not due", () -> {
                BlockingQueue<Runnable> queue = NeverDue.queueOf(new NeverDue("task 0"), new NeverDue("task 1"));
                pool = new EndingPool(race, SHUTDOWN, 1, 0, queue, this::check);
            });
        } else {
            startAt(RUNNING, 0, 1, 1, ". A thread waits in close", () -> begin(close));
            startWithoutRivals("A thread that waits in close has been interrupted many times", () -> {
                create(RUNNING, 0, 1, 1);
                begin(close);
                wakeManyTimes(this::interruptFirstWaiter);
            });
        }
    }

    private Operation waiting(Operation await) {
        return await.waitsWhile(
                "Every waiter wakes as soon as the pool terminates",
                () -> pool.ctl.state() != TERMINATED,
                this::bringTheEndNearer);
    }

    private void startAt(RunState state, int idle, int busy, int queued) {
        startAt(state, idle, busy, queued, "", () -> {});
    }

    private void startAt(RunState state, int idle, int busy, int queued, String more, Runnable setUp) {
        String words =
                "The pool is at " + state + " with " + idle + " idle, " + busy + " busy and " + queued + " queued";
        start(words + more, () -> {
            create(state, idle, busy, queued);
            setUp.run();
        });
    }

    private void create(RunState state, int idle, int busy, int queued) {
        BlockingQueue<Runnable> queue = new LinkedBlockingQueue<>();
        IntStream.range(0, queued).forEach(number -> queue.add(new NeverDue("task " + number)));
        pool = new EndingPool(race, state, idle, busy, queue, this::check);
    }

    /** The real tryTerminate, or as much of it as has been written. */
    private void check() {
        if (reached("06.3")) {
            pool.termination.tryTerminate();
        } else if (reached("06.2")) {
            tidy();
        } else if (pool.ctl.tryTidy(pool.ctl.read())) {
            pool.termination.announceTermination();
        }
    }

    private void moveTo(RunState target) {
        movedByStandIn = true;
        pool.moveTo(target);
    }

    private void bringTheEndNearer() {
        if (pool.ctl.state() == TIDYING) {
            pool.termination.announceTermination();
        } else if (!pool.queue.isEmpty()) {
            pool.takeTask();
        } else if (!pool.removeWorker()) {
            check();
        }
    }

    @Override
    protected void watch() {
        ReentrantLock mainLock = pool.workers.mainLock();
        pool.timeline.everyChange(
                "The moves to SHUTDOWN, STOP and TERMINATED are made under the main lock",
                (before, after) -> after.state() == before.state() || after.state() == TIDYING || mainLock.isLocked());
        pool.timeline.everyChange(
                "A shut-down pool does not terminate with an accepted task in its queue",
                (before, after) -> before.state() != SHUTDOWN
                        || after.state() != TIDYING
                        || pool.awaitingRecheck.containsAll(after.queue()));
        pool.timeline.everyChange(
                "The pool is not TERMINATED before the terminated hook has run",
                (before, after) -> isStep("06.1") || after.state() != TERMINATED || !pool.terminatedCalledBy.isEmpty());
        pool.timeline.onChange((before, after) -> {
            if (after.state() != before.state()) {
                unfinishedMoves.add(after);
                hasStopped |= after.state() == STOP;
            }
        });
        race.invariant("shutdown and shutdownNow do all their work in one hold of the main lock", () -> {
            unfinishedMoves.removeIf(this::isFollowedUp);
            return movedByStandIn || unfinishedMoves.isEmpty() || mainLock.isLocked();
        });
    }

    /** Whether all that goes with a move to this state has been done. */
    private boolean isFollowedUp(Moment move) {
        List<Member> told = targetsFrom(move.state(), pool.interrupts);
        return switch (move.state()) {
            case SHUTDOWN ->
                !pool.onShutdownCalledBy.isEmpty()
                        && move.members().stream().allMatch(member -> member.busy || told.contains(member));
            case STOP ->
                told.containsAll(move.members())
                        && Collections.disjoint(
                                move.queue(), pool.timeline.latest().queue());
            default -> true;
        };
    }

    private void await(boolean timed) throws InterruptedException {
        Duration deadline = race.elapsed().plus(LIMIT);
        boolean ended = pool.termination.awaitTermination(
                timed ? Deadline.after(LIMIT.toNanos(), NANOSECONDS) : Deadline.NEVER);
        race.promise("A wait returns true only once the pool has terminated", !ended || pool.ctl.state() == TERMINATED);
        race.promise(
                "A wait does not give up before its time",
                ended || (timed && race.elapsed().compareTo(deadline) >= 0));
        race.promise(
                "If the pool terminated in time a wait returns true, however late it wakes",
                ended || announcedAt == null || announcedAt.compareTo(deadline) >= 0);
    }

    private void announce() {
        pool.termination.announceTermination();
        announcedAt = race.elapsed();
    }

    /** Plays a caller that has found no work. */
    private void tidy() {
        Snapshot seen = pool.ctl.read();
        if (seen.workerCount() > 0 || !(seen.state() == STOP || pool.queue.isEmpty())) {
            return;
        }
        boolean hadRunHook = ranHook();
        Timeline<Moment>.Window call = pool.timeline.fromNow();
        boolean thrown = false;
        try {
            pool.termination.tidyAndTerminate(seen);
        } catch (UnsupportedOperationException fromHook) {
            thrown = true;
        }
        boolean won = ranHook() && !hadRunHook;
        race.promise("What the hook throws is passed on", thrown == (won && pool.hookThrows));
        race.promise(
                "The move to TIDYING is made only from the very word that the caller saw",
                !won
                        || call.values().stream()
                                .map(Moment::word)
                                .takeWhile(word -> word.state() != TIDYING)
                                .reduce((earlier, later) -> later)
                                .equals(Optional.of(seen)));
    }

    private boolean ranHook() {
        return pool.terminatedCalledBy.contains(Thread.currentThread());
    }

    /** Makes a call, and returns the interrupts that it sent. */
    private List<Interrupt> interruptsOf(Runnable call) {
        int earlier = pool.interrupts.size();
        call.run();
        return pool.interrupts.stream()
                .skip(earlier)
                .filter(interrupt -> interrupt.sender().equals(Thread.currentThread()))
                .toList();
    }

    /** The workers that were in the set throughout a call. */
    private static Stream<Member> stayers(Timeline<Moment>.Window call) {
        return call.values().get(0).members().stream()
                .filter(member -> call.always(seen -> seen.members().contains(member)));
    }

    private void tryTerminate() {
        Timeline<Moment>.Window call = pool.timeline.fromNow();
        List<Interrupt> sent = interruptsOf(pool.termination::tryTerminate);
        race.promise("A pool that still has work is left alone", sent.isEmpty() || call.sometimes(Moment::hasNoWork));
        race.promise(
                "With no work left, one idle worker is woken",
                sent.size() == 1
                        || (sent.isEmpty()
                                && !(call.always(Moment::hasNoWork)
                                        && stayers(call).anyMatch(member -> !member.busy))));
    }

    private void shutdown() {
        Timeline<Moment>.Window call = pool.timeline.fromNow();
        int hookCalls = Collections.frequency(pool.onShutdownCalledBy, Thread.currentThread());
        List<Member> told = targetsFrom(SHUTDOWN, interruptsOf(pool.termination::shutdown));
        race.promise(
                "Each shutdown calls onShutdown once",
                Collections.frequency(pool.onShutdownCalledBy, Thread.currentThread()) == hookCalls + 1);
        race.promise(
                "Each shutdown wakes every idle worker, after the move",
                stayers(call).allMatch(member -> member.busy || told.contains(member)));
    }

    private static List<Member> targetsFrom(RunState state, List<Interrupt> sent) {
        return sent.stream()
                .filter(interrupt -> interrupt.state().isAtLeast(state))
                .map(Interrupt::target)
                .toList();
    }

    private void shutdownNow() {
        stopAsked = true;
        Timeline<Moment>.Window call = pool.timeline.fromNow();
        List<Runnable> unstarted = new ArrayList<>();
        List<Member> told = targetsFrom(STOP, interruptsOf(() -> unstarted.addAll(pool.termination.shutdownNow())));
        pool.takenOut.addAll(unstarted);
        race.promise(
                "Each shutdownNow interrupts every worker, after the move",
                stayers(call).allMatch(told::contains));
        race.promise(
                "Tasks are handed back in the queue's order",
                unstarted.equals(
                        pool.queued.stream().filter(unstarted::contains).toList()));
    }

    private void close() {
        closers.add(Thread.currentThread());
        pool.termination.close(task -> {
            promiseNoLock("discard is called with no lock held: it runs the user's code");
            pool.takenOut.add(task);
        });
        race.promise("close returns only when the pool has terminated", pool.ctl.state() == TERMINATED);
    }

    @Override
    protected void checkAtEnd() {
        Snapshot end = pool.ctl.read();
        List<Runnable> placed =
                Stream.concat(pool.takenOut.stream(), pool.queue.stream()).toList();
        race.promise(
                "Each task is still queued, or went to exactly one thread",
                placed.size() == pool.queued.size() && placed.containsAll(pool.queued));
        race.promise(
                "A shut-down pool with no task and no worker terminates",
                isStep("06.1")
                        || end.isRunning()
                        || end.workerCount() > 0
                        || !pool.queue.isEmpty()
                        || end.state() == TERMINATED);
        race.promise("Nothing stays in a stopped pool's queue", !end.state().isAtLeast(STOP) || pool.queue.isEmpty());
        race.promise(
                "The pool stops only for shutdownNow, or for an interrupt to close",
                stopAsked || movedByStandIn || closers.stream().anyMatch(this::wasInterrupted) || !hasStopped);
    }
}
