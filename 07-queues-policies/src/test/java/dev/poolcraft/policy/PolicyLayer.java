package dev.poolcraft.policy;

import dev.poolcraft.dispatch.PoolView;
import dev.poolcraft.dispatch.RejectionPolicy;
import dev.poolcraft.race.Race;
import dev.poolcraft.race.ScenarioCode;
import dev.poolcraft.testkit.scenario.Layer;
import dev.poolcraft.testkit.scenario.Timeline;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;

/** One policy object, shared by the submitters of a full pool whose queue and state keep changing. */
@ScenarioCode
final class PolicyLayer extends Layer implements PoolView {
    private final AtomicBoolean shutDown = new AtomicBoolean();
    private final List<Task> tasks = new ArrayList<>();
    private final Map<Thread, Refusal> refusals = new HashMap<>();
    private final RejectionPolicy callerRuns = new CallerRunsPolicy();
    private final RejectionPolicy discardOldest = new DiscardOldestPolicy();
    private BlockingQueue<Runnable> queue;
    private Timeline<Boolean> empty;
    private int roomsToSteal;
    private boolean workerFollowsRefusal;

    private final class Task implements Runnable {
        /** What has become of it, other than being queued. */
        final List<String> fates = new ArrayList<>();

        boolean admitted;

        Task() {
            tasks.add(this);
        }

        @Override
        public void run() {
            promiseNoLock("A task runs with no lock held, or it holds up every other submitter");
            race.step("runs the task");
            fates.add("ran");
        }
    }

    /** One call of a policy, and what the pool has told it. */
    private final class Refusal {
        final Task task = new Task();
        final Timeline<Boolean>.Window queueWasEmpty = empty.fromNow();
        boolean toldOfShutdown;
        boolean askedSinceEviction;
        boolean refusedAfterEmptyQueue;
        boolean evictedSinceOffer;
    }

    PolicyLayer(Race race, String step) {
        super(race, step);
        if (isStep("07.10")) {
            gap("07.10", "caller-runs", this::callerRuns);
            gap("07.10", "discard", () -> expect("dropped", refuse(new DiscardPolicy())));
            gap("07.10", "abort", () -> expect("refused", refuse(new AbortPolicy())));
        } else {
            gap("07.11", "policy", this::discardOldest);
            rival("submitter", this::submit);
            rival("worker", this::takeTask);
            startWithoutRivals("Other submitters take the room that is made, a thousand times over", () -> {
                fill(new LinkedBlockingQueue<>(1));
                roomsToSteal = 1_001;
            });
            startWithoutRivals("Another submitter takes the room, and a worker frees it just after the refusal", () -> {
                fill(new LinkedBlockingQueue<>(1));
                roomsToSteal = 1;
                workerFollowsRefusal = true;
            });
            startWith("holds two", new LinkedBlockingQueue<>(2));
            startWith("is a hand-off", new SynchronousQueue<>());
        }
        rival("shutdown", () -> shutDown.set(true));
        startWith("holds one", new LinkedBlockingQueue<>(1));
    }

    private void startWith(String words, BlockingQueue<Runnable> kind) {
        start("The queue is full, and " + words, () -> fill(kind));
    }

    private void fill(BlockingQueue<Runnable> kind) {
        queue = kind;
        IntStream.range(0, queue.remainingCapacity()).forEach(slot -> submit());
        empty = new Timeline<>(race, queue::isEmpty);
    }

    private void submit() {
        Task task = new Task();
        task.admitted = true;
        if (shutDown.get() || !queue.offer(task)) {
            tasks.remove(task);
        }
    }

    private void takeTask() {
        if (queue.poll() instanceof Task task) {
            task.fates.add("taken");
        }
    }

    private Refusal refuse(RejectionPolicy policy) {
        Refusal refusal = new Refusal();
        refusals.put(Thread.currentThread(), refusal);
        try {
            policy.rejectedExecution(refusal.task, this);
        } catch (RejectedExecutionException thrown) {
            refusal.task.fates.add("refused");
        }
        return refusal;
    }

    private void expect(String fate, Refusal refusal) {
        race.promise("This task is " + fate + ", and nothing else", refusal.task.fates.equals(List.of(fate)));
    }

    private void callerRuns() {
        Refusal refusal = refuse(callerRuns);
        expect(refusal.toldOfShutdown ? "refused" : "ran", refusal);
    }

    private void discardOldest() {
        Refusal refusal = refuse(discardOldest);
        race.promise(
                "The new task is dropped only after a shutdown, or if it is refused again with nothing left to evict",
                refusal.task.admitted
                        || (refusal.task.fates.equals(List.of("dropped"))
                                && (refusal.refusedAfterEmptyQueue || shutDown.get())));
    }

    private Refusal current() {
        return refusals.get(Thread.currentThread());
    }

    @Override
    public boolean isShutdown() {
        boolean answer = shutDown.get();
        current().toldOfShutdown |= answer;
        current().askedSinceEviction = true;
        return answer;
    }

    @Override
    public BlockingQueue<Runnable> getQueue() {
        return queue;
    }

    @Override
    public boolean tryExecute(Runnable task) {
        Refusal refusal = current();
        boolean foundEmpty = !refusal.evictedSinceOffer && refusal.queueWasEmpty.sometimes(Boolean::booleanValue);
        refusal.evictedSinceOffer = false;
        if (roomsToSteal-- > 0) {
            submit();
        }
        boolean taken = !shutDown.get() && queue.offer(task);
        ((Task) task).admitted |= taken;
        refusal.refusedAfterEmptyQueue = !taken && foundEmpty;
        if (!taken && workerFollowsRefusal) {
            takeTask();
        }
        return taken;
    }

    @Override
    public boolean tryExecute(Runnable task, long timeout, TimeUnit unit) {
        race.promise("None of these policies waits for room", timeout <= 0);
        return tryExecute(task);
    }

    @Override
    public void execute(Runnable task) {
        if (!tryExecute(task)) {
            discardOldest.rejectedExecution(task, this);
        }
    }

    @Override
    public void discard(Runnable task) {
        promiseNoLock("discard is called with no lock held: it runs the user's code");
        Refusal refusal = current();
        race.promise("A task that is still in the queue is not discarded", !queue.contains(task));
        if (!task.equals(refusal.task)) {
            race.promise(
                    "Each eviction follows a look that found the pool running",
                    refusal.askedSinceEviction && !refusal.toldOfShutdown);
            race.promise("The task is offered again after each eviction", !refusal.evictedSinceOffer);
            refusal.askedSinceEviction = false;
            refusal.evictedSinceOffer = true;
        }
        ((Task) task).fates.add("dropped");
    }

    @Override
    public RejectedExecutionException refusal(Runnable task) {
        return new RejectedExecutionException("refused");
    }

    @Override
    protected void checkAtEnd() {
        for (Task task : tasks) {
            boolean isQueued = queue.contains(task);
            race.promise("Each task has exactly one fate", task.fates.size() + (isQueued ? 1 : 0) == 1);
            race.promise("A task enters the queue only through the pool, which rechecks", task.admitted || !isQueued);
        }
    }
}
