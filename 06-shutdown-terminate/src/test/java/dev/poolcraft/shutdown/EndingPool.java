package dev.poolcraft.shutdown;

import static dev.poolcraft.ctl.RunState.RUNNING;
import static dev.poolcraft.ctl.RunState.SHUTDOWN;
import static dev.poolcraft.ctl.RunState.STOP;
import static dev.poolcraft.ctl.RunState.TIDYING;

import dev.poolcraft.ctl.Ctl;
import dev.poolcraft.ctl.Ctl.Snapshot;
import dev.poolcraft.ctl.RunState;
import dev.poolcraft.dispatch.internal.PoolState;
import dev.poolcraft.race.Race;
import dev.poolcraft.race.ScenarioCode;
import dev.poolcraft.testkit.WatchedThread;
import dev.poolcraft.testkit.scenario.Layer;
import dev.poolcraft.testkit.scenario.Timeline;
import dev.poolcraft.worker.Worker;
import dev.poolcraft.worker.WorkerSet;
import java.lang.reflect.Field;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.Condition;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A pool near its end, for {@link TerminationLayer}: the real {@link Termination}, with stand-ins for submitters and
 * workers. It keeps a record of all that the hooks and the workers' threads see.
 */
@ScenarioCode
final class EndingPool implements LifecycleHooks {
    record Moment(Snapshot word, List<Runnable> queue, List<Member> members, Duration time) {
        RunState state() {
            return word.state();
        }

        boolean hasNoWork() {
            return state() == STOP || (state() == SHUTDOWN && queue.isEmpty());
        }
    }

    /** An interrupt that a worker was sent, and the pool's state at the time. */
    record Interrupt(Thread sender, Member target, RunState state) {}

    /** A worker whose thread never runs. */
    final class Member {
        final boolean busy;
        final Worker worker = new Worker(null, self -> {}, body -> new WatchedThread(this::onInterrupt));

        Member(boolean busy) {
            this.busy = busy;
            worker.markStarted();
            if (busy) {
                worker.lock();
            }
            members = Stream.concat(members.stream(), Stream.of(this)).toList();
            workers.add(worker);
        }

        private void onInterrupt() {
            RunState state = timeline.latest().state();
            race.promise("Only shutdownNow interrupts a running task", !busy || state.isAtLeast(STOP));
            interrupts.add(new Interrupt(Thread.currentThread(), this, state));
        }
    }

    final Ctl ctl;
    final BlockingQueue<Runnable> queue;
    final WorkerSet workers = new WorkerSet();
    final Termination termination;
    final Timeline<Moment> timeline;
    final List<Interrupt> interrupts = new ArrayList<>();
    final List<Thread> onShutdownCalledBy = new ArrayList<>();
    final List<Thread> terminatedCalledBy = new ArrayList<>();

    /** Every task that was ever queued, in order, and those that somebody has answered for since. */
    final List<Runnable> queued = new ArrayList<>();

    final List<Runnable> takenOut = new ArrayList<>();
    final List<Runnable> awaitingRecheck = new ArrayList<>();
    boolean hookThrows;

    private List<Member> members = List.of();
    private List<Runnable> lastQueued = List.of();
    private final Deque<Member> yetToLeave = new ArrayDeque<>();
    private final Race race;
    private final Runnable check;

    /** @param check stands for tryTerminate, which the first steps do not have yet */
    EndingPool(Race race, RunState state, int idle, int busy, BlockingQueue<Runnable> queue, Runnable check) {
        this.race = race;
        this.queue = queue;
        this.check = check;
        ctl = new Ctl(state, idle + busy);
        termination = new Termination(
                new PoolState(ctl, new AtomicReference<>(StagedPool.fixedSize(8)), queue, workers), this);
        queued.addAll(queue);
        IntStream.range(0, idle + busy).forEach(index -> yetToLeave.add(new Member(index < busy)));
        timeline = new Timeline<>(race, () -> new Moment(ctl.read(), queuedNow(), members, race.elapsed()));
    }

    /** Copies the queue only if its size has changed, since this runs between any two steps. */
    private List<Runnable> queuedNow() {
        if (queue.size() != lastQueued.size()) {
            lastQueued = List.copyOf(queue);
        }
        return lastQueued;
    }

    @Override
    public void onShutdown() {
        promiseMainLockAlone("onShutdown");
        race.promise("onShutdown is called once the pool refuses tasks", ctl.state() != RUNNING);
        onShutdownCalledBy.add(Thread.currentThread());
    }

    @Override
    public void terminated() {
        promiseMainLockAlone("The terminated hook");
        terminatedCalledBy.add(Thread.currentThread());
        race.promise("The terminated hook runs once", terminatedCalledBy.size() == 1);
        race.step("is in the terminated hook");
        race.promise(
                "The terminated hook runs in TIDYING, with no worker left",
                ctl.read().equals(new Snapshot(TIDYING, 0)));
        if (hookThrows) {
            throw new UnsupportedOperationException("thrown by the hook");
        }
    }

    private void promiseMainLockAlone(String hook) {
        race.promise(
                hook + " runs under the main lock, and no other",
                workers.mainLock().isHeldByCurrentThread() && race.locksHeld(workers.mainLock()) == 0);
    }

    /** Stands in for a submitter that saw the pool running: it queues its task and rechecks. */
    void submit() {
        Runnable task = new NeverDue("task " + queued.size());
        awaitingRecheck.add(task);
        queue.add(task);
        queued.add(task);
        if (ctl.state() == RUNNING) {
            awaitingRecheck.remove(task);
        } else if (takeOut(task)) {
            check.run();
        }
    }

    boolean takeOut(Runnable task) {
        return queue.remove(task) && takenOut.add(task);
    }

    /** Stands in for a worker that takes the next task, and would check for termination as it left. */
    void takeTask() {
        Runnable next = queue.peek();
        if (next != null && takeOut(next)) {
            check.run();
        }
    }

    /** Stands in for addWorker, by a thread that saw a task in the queue. */
    void addWorker() {
        Snapshot now = ctl.read();
        if (now.state().isAtLeast(STOP) || !ctl.tryAddWorker(now)) {
            return;
        }
        Layer.holding(workers.mainLock(), () -> {
            if (ctl.state().isAtLeast(STOP)) {
                ctl.removeWorker();
                check.run();
            } else {
                yetToLeave.add(new Member(false));
            }
        });
    }

    /** Stands in for a worker's exit, and says whether there was a worker. */
    boolean removeWorker() {
        Member leaving = yetToLeave.poll();
        if (leaving != null) {
            ctl.removeWorker();
            Layer.holding(workers.mainLock(), () -> {
                workers.remove(leaving.worker);
                members = members.stream()
                        .filter(member -> !member.equals(leaving))
                        .toList();
            });
            check.run();
        }
        return leaving != null;
    }

    /** A spurious wake-up for all who wait on the private condition. */
    void signalWaiters() throws ReflectiveOperationException {
        Field condition = Termination.class.getDeclaredField("terminated");
        condition.setAccessible(true);
        Layer.holding(workers.mainLock(), ((Condition) condition.get(termination))::signalAll);
    }

    /** Stands in for shutdown or shutdownNow. */
    void moveTo(RunState target) {
        Layer.holding(workers.mainLock(), () -> {
            ctl.advanceTo(target);
            if (target == STOP) {
                List.copyOf(queue).forEach(this::takeOut);
            }
        });
        check.run();
    }
}
