package dev.poolcraft.dispatch.internal;

import static dev.poolcraft.ctl.RunState.RUNNING;
import static dev.poolcraft.ctl.RunState.SHUTDOWN;
import static dev.poolcraft.ctl.RunState.STOP;
import static dev.poolcraft.ctl.RunState.TIDYING;

import dev.poolcraft.ctl.Ctl;
import dev.poolcraft.ctl.Ctl.Snapshot;
import dev.poolcraft.ctl.PoolLimits;
import dev.poolcraft.ctl.RunState;
import dev.poolcraft.race.Race;
import dev.poolcraft.race.ScenarioCode;
import dev.poolcraft.testkit.Tasks;
import dev.poolcraft.testkit.scenario.Layer;
import dev.poolcraft.testkit.scenario.Timeline;
import dev.poolcraft.worker.Worker;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A {@link HalfPool}: those who add workers and tasks to it, and stand-ins for those who take them away. */
@ScenarioCode
final class DispatchLayer extends Layer {
    /** Why workers fail to start. */
    private enum Fault {
        NONE(""),
        FIRST_THREAD(". The first thread cannot be made"),
        EVERY_START(". No thread can be started");

        private final String words;

        Fault(String words) {
            this.words = words;
        }
    }

    private record Moment(RunState state, int count, int inSet, PoolLimits limits, int queued, boolean queueIsFull) {}

    private final List<Call> calls = new ArrayList<>();
    private final Map<Thread, Call> current = new HashMap<>();
    private final List<Runnable> accepted = new ArrayList<>();

    /** The tasks that a worker has taken, or that shutdownNow has handed back. */
    private final List<Runnable> gone = new ArrayList<>();

    private final Deque<Worker> running = new ArrayDeque<>();
    private HalfPool pool;
    private Dispatcher dispatcher;
    private Timeline<Moment> timeline;
    private Fault fault = Fault.NONE;

    /** Slots in the count that have no worker in the set, and how many of them no operation has claimed. */
    private int emptySlots;

    private int unclaimedSlots;

    /** One operation, and what the pool's ports have seen of it. */
    private final class Call {
        final Runnable task;
        final Timeline<Moment>.Window window = timeline.fromNow();

        /** Opened anew by each start, since a decision to start no more must be made after the last. */
        Timeline<Moment>.Window sinceLastStart = window;

        /** How far it may raise the count. */
        final SizeLimit limit;

        final List<Runnable> refused = new ArrayList<>();
        boolean growsWhenFull;
        int threadsAsked;
        int failures;
        int failuresReported;
        int started;
        boolean tookBack;

        Call(Runnable task, SizeLimit limit) {
            this.task = task;
            this.limit = limit;
            calls.add(this);
            current.put(Thread.currentThread(), this);
        }

        boolean mayRaiseCountTo(int count) {
            boolean grows = growsWhenFull && (tookBack || window.sometimes(Moment::queueIsFull));
            return count == 1
                    || window.sometimes(seen -> count <= (grows ? SizeLimit.MAXIMUM : limit).of(seen.limits()));
        }

        /** Whether there was a reason not to start a worker within that limit. */
        boolean couldNotStart(SizeLimit size) {
            return failures > 0
                    || window.sometimes(seen ->
                            seen.state() != RUNNING && (seen.state() != SHUTDOWN || task != null || seen.queued() == 0))
                    || sinceLastStart.sometimes(
                            seen -> sinceLastStart.sometimes(other -> seen.count() >= size.of(other.limits())));
        }

        boolean sawShutdown() {
            return window.sometimes(seen -> seen.state() != RUNNING);
        }
    }

    DispatchLayer(Race race, String step) {
        super(race, step);
        draws = isStep("04.6") ? 200 : isStep("04.4", "04.7") ? 100 : draws;
        if (isStep("04.2")) {
            gap("04.2", "register", () -> register(newTask()));
            gap("04.2", "spare", () -> register(null));
        } else if (isStep("04.3")) {
            gap("04.3", "no worker", () -> rollBack(false));
            gap("04.3", "roll back", () -> rollBack(true));
            keepsWinning("newcomers", this::reserveForGood).when(() -> pool.ctl.state() == RUNNING);
        } else if (isStep("04.4")) {
            gap("04.4", "addWorker", () -> addWorker(newTask(), SizeLimit.MAXIMUM));
            gap("04.4", "startWorker", this::startWorker).when(() -> unclaimedSlots > 0);
            gap("04.4", "add spare", () -> addWorker(null, SizeLimit.CORE));
        } else if (isStep("04.5")) {
            gap("04.5", "prestart", () -> prestart(false));
            gap("04.5", "prestart all", () -> prestart(true));
        } else {
            rival("prestart", () -> prestart(false)).preemptible();
            if (isStep("04.6")) {
                gap("04.6", "recheck", this::queueAndRecheck).when(() -> pool.ctl.state() == RUNNING);
                gap("04.6", "ensureWorker", this::ensureWorker).when(() -> pool.ctl.workerCount() == 0);
            }
            gap("04.7", "execute", this::execute);
        }
        if (!reached("04.6")) {
            rival("submitter", this::queueIfStaffed).when(() -> pool.ctl.state() == RUNNING);
        }
        rival("shutdown", () -> pool.moveTo(SHUTDOWN)).when(() -> pool.ctl.state() == RUNNING);
        rival("shutdownNow", this::stop);
        rival("takes task", this::takeTask).when(() -> reached("04.6") || !pool.queue.isEmpty());
        rival("leaver", this::leave);
        if (isStep("04.5", "04.7")) {
            rival("larger core", () -> resize(3));
            rival("smaller core", () -> resize(0));
        } else {
            bystander(() -> pool.workers.mainLock());
        }
        declareStarts();
    }

    private void declareStarts() {
        startAt(RUNNING, 0, 0, new PoolLimits(2, 3, 0, false), Fault.NONE);
        startAt(RUNNING, 1, 0, new PoolLimits(1, 2, 0, false), Fault.NONE);
        startAt(SHUTDOWN, 1, 1, new PoolLimits(2, 2, 0, false), Fault.NONE);
        if (reached("04.4")) {
            startAt(RUNNING, 0, 0, new PoolLimits(0, 2, 0, false), Fault.NONE);
            startAt(RUNNING, 0, 0, new PoolLimits(isStep("04.6") ? 0 : 2, 2, 0, false), Fault.FIRST_THREAD);
            startAt(RUNNING, 0, 0, new PoolLimits(1, 1, 0, false), Fault.EVERY_START);
        }
        if (isStep("04.4")) {
            start(
                    "The pool shut down with a task queued, while two submitters held its only slots",
                    () -> create(SHUTDOWN, 0, 2, 1, new PoolLimits(2, 2, 0, false)));
        }
        if (isStep("04.7")) {
            startAt(RUNNING, 1, 1, new PoolLimits(1, 2, 0, false), Fault.NONE);
            startAt(RUNNING, 1, 1, new PoolLimits(0, 1, 0, false), Fault.NONE);
        }
    }

    private void startAt(RunState state, int workers, int queued, PoolLimits limits, Fault startFault) {
        String words = "The pool is at " + state + " with " + workers + " working and " + queued + " queued (core "
                + limits.core() + ", maximum " + limits.maximum() + ")" + startFault.words;
        start(words, () -> {
            // The first two steps work on slots that their caller holds already.
            create(state, workers, reached("04.4") ? 0 : 2, queued, limits);
            fault = startFault;
        });
    }

    private void create(RunState state, int workers, int heldSlots, int queued, PoolLimits limits) {
        emptySlots = unclaimedSlots = heldSlots;
        BlockingQueue<Runnable> queue = new LinkedBlockingQueue<>(isStep("04.7") ? 1 : 9);
        pool = new HalfPool(new Ctl(state, workers + emptySlots), limits.core(), limits.maximum(), queue);
        for (int i = 0; i < workers; i++) {
            running.add(pool.newWorker(null));
            pool.workers.add(running.getLast());
        }
        for (int i = 0; i < queued; i++) {
            accepted.add(Tasks.named("queued task"));
            queue.add(accepted.get(i));
        }
        plugInPorts();
    }

    private void plugInPorts() {
        pool.threads = this::newThread;
        pool.failures = cause -> {
            promiseNoLock("The failure listener is called with no lock held");
            call().failuresReported++;
        };
        dispatcher = pool.dispatcherWith(
                (task, view) -> {
                    promiseNoLock("The policy is called with no lock held: it may run the task, or wait for room");
                    call().refused.add(task);
                },
                null);
        TaskRemover remover = pool.remover;
        pool.remover = task -> {
            boolean removed = remover.remove(task);
            call().tookBack |= removed;
            return removed;
        };
    }

    private Call call() {
        return current.get(Thread.currentThread());
    }

    private Runnable newTask() {
        return Tasks.named("task " + calls.size());
    }

    /** Makes a thread whose start is only noted, so that its worker stays where it was put. */
    private Thread newThread(Runnable body) {
        promiseNoLock("The factory is called with no lock held: a slow one would hold up the whole pool");
        Call call = call();
        race.promise("A call does not go on asking a broken factory", ++call.threadsAsked < 9);
        race.step("is in the factory");
        if (fault == Fault.FIRST_THREAD) {
            fault = Fault.NONE;
            call.failures++;
            return null;
        }
        return new Thread(body) {
            @Override
            @SuppressWarnings("UnsynchronizedOverridesSynchronized") // The explorer runs one thread at a time.
            public void start() {
                Worker worker = (Worker) body;
                race.promise(
                        "A worker is in the set before it runs",
                        pool.workers.snapshot().contains(worker));
                race.promise("A thread is started once", !running.contains(worker));
                if (fault == Fault.EVERY_START) {
                    call.failures++;
                    throw new Error("unable to create a native thread");
                }
                call.started++;
                call.sinceLastStart = timeline.fromNow();
                running.add(worker);
                Optional.ofNullable(worker.takeFirstTask()).ifPresent(gone::add);
            }
        };
    }

    @Override
    protected void watch() {
        timeline = new Timeline<>(race, () -> {
            Snapshot now = pool.ctl.read();
            return new Moment(
                    now.state(),
                    now.workerCount(),
                    pool.workers.size(),
                    pool.state.limits().get(),
                    pool.queue.size(),
                    pool.queue.remainingCapacity() == 0);
        });
        timeline.everyChange(
                "No worker joins the set once the pool has stopped",
                (before, after) ->
                        after.inSet() <= before.inSet() || !after.state().isAtLeast(STOP));
        if (reached("04.4")) {
            timeline.everyChange(
                    "The pool grows past its core size only for a task that the queue refused, or if it had no worker",
                    (before, after) -> after.count() <= before.count()
                            || calls.stream().anyMatch(call -> call.mayRaiseCountTo(after.count())));
        }
    }

    private void register(Runnable firstTask) {
        if (unclaimedSlots-- <= 0) {
            return;
        }
        Call call = new Call(firstTask, SizeLimit.ONE);
        Worker worker = new Worker(firstTask, self -> {}, Thread::new);
        race.invariant(
                "A worker with a first task is in the set when the pool shuts down, or never joins it",
                new BooleanSupplier() {
                    private boolean wasInTime;

                    @Override
                    public boolean getAsBoolean() {
                        boolean inSet = pool.workers.snapshot().contains(worker);
                        wasInTime |= inSet && (firstTask == null || pool.ctl.state() == RUNNING);
                        return wasInTime || !inSet;
                    }
                });
        boolean joined = pool.starter.register(worker, firstTask);
        emptySlots -= joined ? 1 : 0;
        Predicate<Moment> admits = seen -> seen.state() == RUNNING || (firstTask == null && seen.queued() > 0);
        race.promise(
                "A worker is registered just if the state admits it",
                call.window.sometimes(joined ? admits : admits.negate().or(seen -> seen.state() == STOP)));
        race.promise(
                "register says whether the worker is in the set",
                pool.workers.snapshot().contains(worker) == joined);
    }

    private void rollBack(boolean hasJoined) {
        Worker worker = hasJoined ? running.poll() : null;
        if (worker == null && unclaimedSlots-- <= 0) {
            return;
        }
        emptySlots -= worker == null ? 1 : 0;
        pool.starter.addWorkerFailed(worker);
    }

    private void reserveForGood() {
        emptySlots += pool.ctl.tryAddWorker(pool.ctl.read()) ? 1 : 0;
    }

    private void addWorker(Runnable firstTask, SizeLimit limit) {
        Call call = new Call(firstTask, limit);
        boolean added = pool.starter.addWorker(firstTask, limit);
        if (added && firstTask != null) {
            accepted.add(firstTask);
        }
        race.promise("addWorker returns true only if it started a worker", !added || call.started == 1);
        race.promise("addWorker fails only for the state, the limit or a thread", added || call.couldNotStart(limit));
    }

    private void startWorker() {
        if (unclaimedSlots-- > 0) {
            emptySlots--;
            Call call = new Call(newTask(), SizeLimit.MAXIMUM);
            note(call, pool.starter.startWorker(call.task));
        }
    }

    private void prestart(boolean all) {
        Call call = new Call(null, SizeLimit.CORE);
        int reported = all ? pool.starter.prestartAllCoreThreads() : pool.starter.prestartCoreThread() ? 1 : 0;
        // A start that a shutdown undoes may bring a spare worker in its place, which its caller never hears of.
        race.promise(
                "A call reports the workers that it started itself",
                reported == call.started || (call.sawShutdown() && reported < call.started));
        race.promise(
                "Prestarting stops only at the core size, at a shutdown or at a failure",
                (!all && reported == 1) || call.couldNotStart(SizeLimit.CORE));
        race.promise("Prestarting stops at the first failure", call.failures <= 1 || call.sawShutdown());
    }

    private void ensureWorker() {
        Call call = new Call(null, SizeLimit.ONE);
        boolean ensured = pool.starter.ensureWorker();
        race.promise(
                "ensureWorker returns false just if it reserved the slot and could not start the worker",
                ensured ? call.failures == 0 : call.threadsAsked > 0 && (call.started == 0 || call.sawShutdown()));
        race.promise("A pool with no worker gets one", call.started > 0 || call.couldNotStart(SizeLimit.ONE));
    }

    /** Plays a submitter that has seen the pool running. */
    private void queueAndRecheck() {
        Call call = new Call(newTask(), SizeLimit.ONE);
        pool.queue.add(call.task);
        boolean lateForSure = timeline.latest().state() != RUNNING;
        boolean stays = pool.dispatcher.recheck(call.task);
        note(call, stays);
        race.promise("A task is refused just if this call took it back, through the remover", stays != call.tookBack);
        race.promise(
                "A pool that is no longer running gives the task back",
                !lateForSure || !pool.queue.contains(call.task));
        race.promise(
                "A running pool refuses a queued task only if a thread could not be had",
                stays || call.sawShutdown() || call.failures > 0);
    }

    private void execute() {
        Call call = new Call(newTask(), SizeLimit.CORE);
        call.growsWhenFull = true;
        boolean lateForSure = timeline.latest().state() != RUNNING;
        dispatcher.execute(call.task);
        boolean taken = call.refused.isEmpty();
        note(call, taken);
        race.promise("The policy hears of a refused task once", taken || call.refused.equals(List.of(call.task)));
        race.promise("A pool that was shut down refuses every new task", !taken || !lateForSure);
        race.promise(
                "A running pool refuses a task only if its queue is full and it can add no worker",
                taken
                        || call.sawShutdown()
                        || (call.tookBack && call.failures > 0)
                        || (call.window.sometimes(Moment::queueIsFull) && call.couldNotStart(SizeLimit.MAXIMUM)));
        race.promise(
                "Below the core size a task gets a new worker",
                !taken || call.started > 0 || call.couldNotStart(SizeLimit.CORE));
    }

    private void note(Call call, boolean taken) {
        if (taken) {
            accepted.add(call.task);
        }
    }

    /** Stands in for execute: queues a task if the count says that a worker will see to it. */
    private void queueIfStaffed() {
        Call call = new Call(newTask(), SizeLimit.ONE);
        Snapshot now = pool.ctl.read();
        note(call, now.isRunning() && now.workerCount() > 0 && pool.queue.offer(call.task));
    }

    private void stop() {
        holding(pool.workers.mainLock(), () -> {
            pool.ctl.advanceTo(STOP);
            pool.queue.drainTo(gone);
        });
        pool.termination.tryTerminate();
    }

    private void takeTask() {
        if (!running.isEmpty()) {
            pool.queue.drainTo(gone, 1);
        }
    }

    /** Stands in for kata 05: a worker times out or crashes, and is replaced if tasks would be left without one. */
    private void leave() {
        Worker worker = running.poll();
        if (worker != null) {
            new Call(null, SizeLimit.ONE);
            pool.ctl.removeWorker();
            pool.workers.remove(worker);
            pool.termination.tryTerminate();
            if (reached("04.4") && !pool.queue.isEmpty()) {
                pool.starter.addSpareWorker(SizeLimit.ONE);
            }
        }
    }

    private void resize(int core) {
        pool.state.limits().updateAndGet(limits -> limits.withSizes(core, Math.max(core, limits.maximum())));
    }

    @Override
    protected void checkAtEnd() {
        Snapshot end = pool.ctl.read();
        race.promise(
                "Each slot in the count has its worker in the set, and each worker its slot",
                end.workerCount() == pool.workers.size() + emptySlots);
        race.promise(
                "A shut-down pool with no worker and no task terminates",
                end.isRunning() || end.workerCount() > 0 || !pool.queue.isEmpty() || end.state() == TIDYING);
        if (!reached("04.4")) {
            return;
        }
        race.promise("Every worker in the set has been started", running.containsAll(pool.workers.snapshot()));
        race.promise(
                "The listener hears once of each thread that could not be had",
                calls.stream().allMatch(call -> call.failuresReported == call.failures));
        List<Runnable> placed =
                Stream.concat(gone.stream(), pool.queue.stream()).toList();
        race.promise(
                "An accepted task is in exactly one place, and a refused task in none",
                placed.size() == accepted.size() && placed.containsAll(accepted));
        for (Runnable task : pool.queue) {
            race.promise("Nothing stays in a stopped pool's queue", !end.state().isAtLeast(STOP));
            // A task may have counted on another call's worker. If that fails to start, the listener is told.
            race.promise(
                    "A queued task has a worker",
                    end.workerCount() > 0
                            || calls.stream().anyMatch(call -> call.failures > 0 && !task.equals(call.task)));
        }
    }
}
