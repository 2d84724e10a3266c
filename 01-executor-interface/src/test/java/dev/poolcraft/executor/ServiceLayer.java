package dev.poolcraft.executor;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import dev.poolcraft.executor.internal.Futures;
import dev.poolcraft.race.Race;
import dev.poolcraft.race.ScenarioCode;
import dev.poolcraft.testkit.scenario.Layer;
import dev.poolcraft.testkit.scenario.Operation;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** {@code submit}, {@code invokeAll} and {@code invokeAny}, on an executor that treats each task as it is told to. */
@ScenarioCode
final class ServiceLayer extends Layer {
    /** What becomes of a task. */
    private enum Fate {
        QUEUED("is queued"),
        QUEUED_AND_FAILS("is queued and will fail"),
        QUEUED_SLOWLY("is queued after 40 minutes in execute"),
        KEEPS_RUNNING("runs until it is interrupted"),
        RUNS_INLINE("runs on the caller"),
        FAILS_INLINE("fails on the caller"),
        FAILS_INLINE_SLOWLY("fails on the caller after 40 minutes"),
        DROPPED("is dropped"),
        REFUSED("is refused");

        private final String words;

        Fate(String words) {
            this.words = words;
        }
    }

    private final ExecutorService service = new ServiceOver(this::execute);
    private final List<Batch> batches = new ArrayList<>();
    private final Deque<HandedTask> queue = new ArrayDeque<>();
    private final Semaphore longTasksMayEnd = new Semaphore(0);
    private List<Fate> fates = List.of();
    private int longTasksRunning;
    private boolean sweeping;

    /** What the executor was given, and by which call. */
    private static final class HandedTask {
        final Batch batch;

        /** Volatile, because an executor promises that all before {@code execute} happens before the task runs. */
        volatile Runnable runnable;

        HandedTask(Runnable runnable, Batch batch) {
            this.batch = batch;
            this.runnable = runnable;
        }
    }

    ServiceLayer(Race race, String step) {
        super(race, step);
        if (isStep("01.8")) {
            gap("01.8", "submit", () -> submit(batch -> service.submit(batch.tasks.get(0)), 0));
            gap("01.8", "with result", () -> submit(batch -> service.submit(batch::firstTask, 7), 7));
            gap("01.8", "runnable", () -> submit(batch -> service.submit(batch::firstTask), null));
            startWith(Fate.QUEUED);
            startWith(Fate.RUNS_INLINE);
        } else {
            declareBatches();
        }
        rival("worker", () -> runQueued(queue.pollFirst())).when(() -> fates.size() > 1 && fates.contains(Fate.QUEUED));
        rival("worker", () -> runQueued(queue.pollFirst()))
                .when(() -> fates.equals(List.of(Fate.QUEUED)))
                .preemptible();
        rival("last task", () -> runQueued(queue.pollLast())).when(() -> fates.contains(Fate.QUEUED_AND_FAILS));
    }

    private void declareBatches() {
        boolean any = isStep("01.11");
        for (boolean timed : List.of(false, true)) {
            Operation operation = any
                    ? gap("01.11", timed ? "timed any" : "invokeAny", () -> invokeAny(new Batch(timed)))
                    : gap("01.9", timed ? "timed all" : "invokeAll", () -> invokeAll(new Batch(timed)));
            operation
                    .rivalOnlyWhen(() -> fates.equals(List.of(Fate.RUNS_INLINE)))
                    .interruptible()
                    .waitsWhile(
                            any
                                    ? "invokeAny waits only while every task is under way and none has succeeded"
                                    : "invokeAll waits only while every task is under way and one has not ended",
                            () -> batches.stream().allMatch(batch -> batch.over || batch.mayWait(any)),
                            this::endOneTask);
            if (timed) {
                operation.timed();
            }
        }
        rival("pool drops", () -> drop(queue.pollFirst())).when(() -> fates.contains(Fate.QUEUED));

        startWith(Fate.RUNS_INLINE);
        startWith(Fate.QUEUED);
        startWith(Fate.QUEUED_AND_FAILS, Fate.QUEUED);
        startWith(Fate.QUEUED, Fate.QUEUED_AND_FAILS, Fate.DROPPED);
        startWith(Fate.KEEPS_RUNNING, Fate.RUNS_INLINE);
        startWith(Fate.KEEPS_RUNNING, Fate.REFUSED);
        startWith(Fate.QUEUED, Fate.FAILS_INLINE, Fate.RUNS_INLINE, Fate.QUEUED);
        startWith(Fate.DROPPED, Fate.FAILS_INLINE);
        startWith(Fate.QUEUED_SLOWLY);
        startWith(Fate.QUEUED_SLOWLY, Fate.QUEUED_SLOWLY, Fate.RUNS_INLINE);
        startWith(Fate.FAILS_INLINE_SLOWLY, Fate.KEEPS_RUNNING);
        startWith(Fate.FAILS_INLINE_SLOWLY, Fate.FAILS_INLINE_SLOWLY, Fate.RUNS_INLINE);
    }

    private void startWith(Fate... ofTasks) {
        String words = Stream.of(ofTasks).map(fate -> fate.words).collect(Collectors.joining(", the next "));
        start("The first task " + words, () -> fates = List.of(ofTasks));
    }

    /** One call, its tasks, and what has become of them. Each task's result is its index. */
    private final class Batch {
        final Thread caller = Thread.currentThread();
        final Duration deadline;
        final List<Callable<Integer>> tasks = new ArrayList<>();
        final List<Runnable> handedOver = new ArrayList<>();
        final Set<Integer> started = new HashSet<>();
        final List<Throwable> failures = new ArrayList<>();
        final Map<Thread, Integer> succeeding = new HashMap<>();

        /** The tasks that succeeded, each with whether another's success was fully announced before it began. */
        final Map<Integer, Boolean> cameLate = new HashMap<>();

        int ended;
        int dropped;
        boolean successAnnounced;
        boolean successAtHand;
        boolean refused;
        boolean over;
        Duration lastExecuteEnded = Duration.ZERO;

        Batch(boolean timed) {
            deadline = timed ? race.elapsed().plus(LIMIT) : null;
            IntStream.range(0, fates.size()).forEach(index -> tasks.add(() -> task(index)));
            batches.add(this);
        }

        void firstTask() {
            assertDoesNotThrow(() -> task(0));
        }

        private Integer task(int index) throws Exception {
            race.promise("Each task runs at most once", started.add(index));
            race.promise("However the call ends, it leaves no task pending", !sweeping);
            Fate fate = fates.get(index);
            if (fate == Fate.KEEPS_RUNNING) {
                longTasksRunning++;
                try {
                    longTasksMayEnd.acquire();
                } finally {
                    longTasksRunning--;
                }
            } else if (fate == Fate.FAILS_INLINE_SLOWLY) {
                race.advance(Duration.ofMinutes(40));
            }
            if (fate == Fate.QUEUED_AND_FAILS || fate == Fate.FAILS_INLINE || fate == Fate.FAILS_INLINE_SLOWLY) {
                Exception failure = new Exception("task " + index + " failed");
                failures.add(failure);
                throw failure;
            }
            cameLate.put(index, successAnnounced);
            succeeding.put(Thread.currentThread(), index);
            return index;
        }

        void run(Runnable runnable) {
            runnable.run();
            ended++;
            successAnnounced |= succeeding.remove(Thread.currentThread()) != null;
        }

        boolean mayWait(boolean forAny) {
            return handedOver.size() == tasks.size() && ended < tasks.size() && !(forAny && successAnnounced);
        }

        boolean isPastDeadline() {
            return deadline != null && race.elapsed().compareTo(deadline) >= 0;
        }

        /** Makes the call, and returns null if the executor refused a task. */
        <T> T call(Callable<T> call) throws Exception {
            try {
                T result = call.call();
                race.promise("A refusal reaches the caller", !refused);
                return result;
            } catch (RejectedExecutionException thrown) {
                return null;
            } finally {
                over = true;
                // With two calls under way, one's slow task moves the clock under the other.
                if (deadline != null && batches.size() == 1) {
                    Duration latest = Collections.max(List.of(deadline, lastExecuteEnded));
                    race.promise(
                            "One deadline covers the whole call, the time spent in execute included",
                            race.elapsed().minus(latest).toSeconds() < 1);
                }
            }
        }
    }

    private void execute(Runnable runnable) {
        Batch batch = batches.stream()
                .filter(each -> !each.over && each.caller.equals(Thread.currentThread()))
                .findFirst()
                .orElseThrow(() -> new AssertionError("Tasks are handed to execute by the thread that brought them"));
        int index = batch.handedOver.size();
        race.promise("Each task is handed to execute once", index < fates.size());
        promiseNoLock("execute is called with no lock held: it may run the task, or wait for room");
        race.promise(
                "No further task is handed to execute after the deadline",
                index == 0 || batches.size() > 1 || !batch.isPastDeadline());
        race.promise("invokeAny starts no further task once one has succeeded", !batch.successAtHand);
        batch.handedOver.add(runnable);
        switch (fates.get(index)) {
            case QUEUED, QUEUED_AND_FAILS -> queue.add(new HandedTask(runnable, batch));
            case QUEUED_SLOWLY -> {
                race.advance(Duration.ofMinutes(40));
                queue.add(new HandedTask(runnable, batch));
            }
            case KEEPS_RUNNING -> race.rival("long task", () -> batch.run(runnable));
            case RUNS_INLINE, FAILS_INLINE, FAILS_INLINE_SLOWLY -> batch.run(runnable);
            case DROPPED -> drop(new HandedTask(runnable, batch));
            case REFUSED -> {
                batch.refused = true;
                throw new RejectedExecutionException("full");
            }
        }
        race.step("returns from execute");
        batch.successAtHand = isStep("01.11") && batch.successAnnounced;
        batch.lastExecuteEnded = race.elapsed();
    }

    private static void runQueued(HandedTask next) {
        if (next != null) {
            next.batch.run(next.runnable);
            // Like any pool worker, it clears what a cancel left behind.
            Thread.interrupted();
        }
    }

    private static void drop(HandedTask next) {
        if (next != null) {
            next.batch.dropped++;
            Futures.cancelIfFuture(next.runnable);
            next.batch.ended++;
        }
    }

    private void endOneTask() {
        if (queue.isEmpty()) {
            longTasksMayEnd.release();
        } else {
            runQueued(queue.pollFirst());
        }
    }

    private void submit(Function<Batch, Future<?>> submit, Object result) throws Exception {
        Batch batch = new Batch(false);
        Future<?> future = batch.call(() -> submit.apply(batch));
        race.promise("submit returns the very future that it executed", batch.handedOver.equals(List.of(future)));
        if (future.isDone()) {
            race.promise("Each future yields its own task's result", Objects.equals(future.get(), result));
        }
    }

    private void invokeAll(Batch batch) throws Exception {
        List<Future<Integer>> futures = batch.call(() -> batch.deadline == null
                ? service.invokeAll(batch.tasks)
                : service.invokeAll(batch.tasks, LIMIT.toNanos(), NANOSECONDS));
        if (futures == null) {
            return;
        }
        race.promise("There is a future for each task", futures.size() == fates.size());
        int cancelled = 0;
        for (int index = 0; index < futures.size(); index++) {
            Future<Integer> future = futures.get(index);
            race.promise("Every future is done when invokeAll returns", future.isDone());
            if (future.isCancelled()) {
                cancelled++;
            } else if (Futures.failureOf(future) == null) {
                race.promise("The futures are in the order of the tasks", future.get() == index);
            }
        }
        race.promise(
                "Until its deadline invokeAll waits for every task, and cancels none",
                cancelled <= batch.dropped || batch.isPastDeadline());
    }

    private void invokeAny(Batch batch) throws Exception {
        try {
            Integer winner = batch.call(() -> batch.deadline == null
                    ? service.invokeAny(batch.tasks)
                    : service.invokeAny(batch.tasks, LIMIT.toNanos(), NANOSECONDS));
            race.promise(
                    "invokeAny returns the result of the first task to succeed",
                    batch.refused || Objects.equals(batch.cameLate.get(winner), false));
        } catch (ExecutionException failed) {
            race.promise(
                    "invokeAny fails only once every task has failed or been dropped",
                    batch.failures.size() + batch.dropped == fates.size());
            race.promise(
                    "The cause is one task's own failure",
                    batch.failures.contains(failed.getCause())
                            || (batch.dropped > 0 && failed.getCause() instanceof CancellationException));
        } catch (TimeoutException gaveUp) {
            race.promise("invokeAny does not time out before its deadline", batch.isPastDeadline());
        }
    }

    @Override
    protected void checkAtEnd() {
        race.awaitQuiet();
        race.promise("However the call ends, it interrupts the tasks that are still running", longTasksRunning == 0);
        sweeping = !isStep("01.8");
        queue.forEach(ServiceLayer::runQueued);
        race.promise(
                "Every submitted task runs", sweeping || batches.stream().allMatch(batch -> batch.started.size() == 1));
    }
}
