package dev.poolcraft;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.poolcraft.testkit.BlockingTask;
import dev.poolcraft.testkit.RecordingThreadFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The documented behaviour of the JDK's pool, and what its subclasses rely on. */
abstract class PoolContract extends PoolFixture {
    enum Policy {
        CALLER_RUNS,
        DISCARD,
        DISCARD_OLDEST
    }

    /** What the two classes have in common beyond their interface. Each has all but the first two already. */
    interface Pool extends ExecutorService {
        void use(Policy policy);

        void onRejection(Consumer<Runnable> handler);

        BlockingQueue<Runnable> getQueue();

        boolean remove(Runnable task);

        void purge();

        boolean isTerminating();

        boolean prestartCoreThread();

        int prestartAllCoreThreads();

        void setCorePoolSize(int size);

        int getCorePoolSize();

        void setMaximumPoolSize(int size);

        int getMaximumPoolSize();

        void setKeepAliveTime(long time, TimeUnit unit);

        long getKeepAliveTime(TimeUnit unit);

        void allowCoreThreadTimeOut(boolean value);

        boolean allowsCoreThreadTimeOut();

        void setThreadFactory(ThreadFactory factory);

        int getPoolSize();

        int getActiveCount();

        int getLargestPoolSize();

        long getTaskCount();

        long getCompletedTaskCount();
    }

    final RecordingThreadFactory threads = new RecordingThreadFactory();

    // What the subclass under test does in the methods that it overrides.
    volatile BiConsumer<Thread, Runnable> before = (thread, task) -> {};
    volatile BiConsumer<Runnable, Throwable> after = (task, thrown) -> {};
    volatile Runnable atTermination = NOTHING;
    volatile UnaryOperator<ThreadFactory> factoryOverride = factory -> factory;
    volatile boolean ownFutures;
    final List<Runnable> executed = new CopyOnWriteArrayList<>();

    private final List<Object> log = new CopyOnWriteArrayList<>();

    /** Makes a subclass with a keep-alive of an hour and threads from {@link #threads}. Capacity 0 is a hand-off. */
    abstract Pool create(int core, int maximum, int capacity);

    private Pool pool(int core, int maximum, int capacity) {
        return stopAfterTest(create(core, maximum, capacity));
    }

    private Runnable note(Object entry) {
        return () -> log.add(entry);
    }

    private static void drain(Pool pool) throws InterruptedException {
        pool.shutdown();
        assertThat(pool.awaitTermination(1, HOURS)).isTrue();
    }

    @Test
    void belowTheCoreSizeEachTaskGetsANewThreadEvenIfOneIsIdle() throws Exception {
        Pool pool = pool(2, 2, 9);
        assertThat(pool.getPoolSize()).isZero();
        Thread first = pool.submit(Thread::currentThread).get();
        waitUntilBlocked(first);
        assertThat(pool.submit(Thread::currentThread).get()).isNotSameAs(first);
    }

    @Test
    void thenComeTheQueueTheMaximumAndRefusal() {
        Pool pool = pool(1, 2, 1);
        occupy(pool);
        pool.execute(NOTHING);
        assertThat(pool.getPoolSize()).isOne();
        occupy(pool);
        assertThat(pool.getQueue()).containsExactly(NOTHING);
        assertThatThrownBy(() -> pool.execute(NOTHING)).isInstanceOf(RejectedExecutionException.class);
        assertThat(List.of(pool.getPoolSize(), pool.getActiveCount(), pool.getLargestPoolSize()))
                .containsOnly(2);
        assertThat(pool.getTaskCount()).isEqualTo(3);
    }

    @Test
    void withCoreSizeZeroOneThreadServesTheQueueInOrder() throws Exception {
        Pool pool = pool(0, 5, 100);
        List<Integer> numbers = IntStream.range(0, 100).boxed().toList();
        numbers.forEach(number -> pool.execute(note(number)));
        drain(pool);
        assertThat(log).isEqualTo(numbers);
        assertThat(pool.getLargestPoolSize()).isOne();
        assertThat(pool.getCompletedTaskCount()).isEqualTo(100).isEqualTo(pool.getTaskCount());
    }

    @Test
    void aHandOffGoesToAnIdleThreadOrElseANewOne() throws Exception {
        Pool pool = pool(0, 2, 0);
        Thread first = pool.submit(Thread::currentThread).get();
        awaitIdle(first);
        assertThat(occupy(pool).awaitStarted()).isSameAs(first);
        assertThat(occupy(pool).awaitStarted()).isNotSameAs(first);
        assertThatThrownBy(() -> pool.execute(NOTHING)).isInstanceOf(RejectedExecutionException.class);
    }

    @Test
    void prestartedThreadsServeTasksPutStraightIntoTheQueue() throws Exception {
        Pool pool = pool(3, 4, 9);
        FutureTask<String> task = new FutureTask<>(() -> "ran");
        pool.getQueue().put(task);
        assertThat(pool.prestartCoreThread()).isTrue();
        assertThat(pool.prestartAllCoreThreads()).isEqualTo(2);
        assertThat(pool.prestartCoreThread()).isFalse();
        assertThat(task.get()).isEqualTo("ran");
    }

    @Test
    void idleThreadsExpireDownToTheCoreSizeAndThenToNoneIfAllowed() throws Exception {
        Pool pool = pool(1, 3, 0);
        List.of(occupy(pool), occupy(pool), occupy(pool)).forEach(BlockingTask::release);
        pool.setKeepAliveTime(1, MILLISECONDS);
        assertThat(pool.getKeepAliveTime(MICROSECONDS)).isEqualTo(1_000);
        threads.awaitLiveThreads(1);
        pool.allowCoreThreadTimeOut(true);
        assertThat(pool.allowsCoreThreadTimeOut()).isTrue();
        threads.awaitLiveThreads(0);
        assertThat(pool.submit(() -> "ran").get()).isEqualTo("ran");
    }

    @Test
    void aHigherCoreSizeStartsThreadsForQueuedTasks() {
        Pool pool = pool(1, 5, 9);
        occupy(pool);
        BlockingTask queued = blockingTask();
        pool.execute(queued);
        pool.setCorePoolSize(4);
        queued.awaitStarted();
        assertThat(pool.getPoolSize()).isEqualTo(2);
    }

    @Test
    void aLowerMaximumEndsThreadsOnlyAfterTheirTasks() {
        Pool pool = pool(1, 2, 0);
        List<BlockingTask> running = List.of(occupy(pool), occupy(pool));
        pool.setMaximumPoolSize(1);
        assertThat(pool.getPoolSize()).isEqualTo(2);
        running.forEach(BlockingTask::release);
        threads.awaitLiveThreads(1);
        assertThat(running).noneMatch(BlockingTask::wasInterrupted);
    }

    @Test
    void badArgumentsAreRefusedAndChangeNothing() {
        Pool pool = pool(2, 3, 9);
        pool.allowCoreThreadTimeOut(true);
        Stream.<Runnable>of(
                        () -> pool.setCorePoolSize(-1),
                        () -> pool.setCorePoolSize(4),
                        () -> pool.setMaximumPoolSize(1),
                        () -> pool.setKeepAliveTime(-1, SECONDS),
                        () -> pool.setKeepAliveTime(0, SECONDS))
                .forEach(call -> assertThatIllegalArgumentException().isThrownBy(call::run));
        Stream.<Runnable>of(
                        () -> pool.execute(null),
                        () -> pool.submit((Runnable) null),
                        () -> pool.submit((Callable<?>) null),
                        () -> pool.setThreadFactory(null))
                .forEach(call -> assertThatNullPointerException().isThrownBy(call::run));
        assertThatIllegalArgumentException().isThrownBy(() -> pool.invokeAny(List.of()));
        assertThat(List.of(pool.getCorePoolSize(), pool.getMaximumPoolSize())).containsExactly(2, 3);
        assertThat(pool.getKeepAliveTime(HOURS)).isOne();
    }

    @Test
    void anExecutedTaskThatThrowsCostsItsThreadButASubmittedOneDoesNot() throws Exception {
        Pool pool = pool(1, 1, 9);
        assertThatThrownBy(pool.submit(failing)::get)
                .isInstanceOf(ExecutionException.class)
                .hasCause(failure);
        Thread first = pool.submit(Thread::currentThread).get();
        pool.execute(failing);
        first.join();
        assertThat(threads.uncaught()).containsExactly(failure);
        assertThat(threads.threads()).hasSize(2).startsWith(first);
    }

    @Test
    void cancellingInterruptsTheTaskAndNotTheNext() throws Exception {
        Pool pool = pool(1, 1, 9);
        BlockingTask task = blockingTask();
        Future<?> running = pool.submit(task);
        Future<Boolean> next = pool.submit(() -> Thread.currentThread().isInterrupted());
        task.awaitStarted();
        assertThat(running.cancel(true)).isTrue();
        assertThat(next.get()).isFalse();
        assertThat(task.wasInterrupted()).isTrue();
    }

    @Test
    void removeAndPurgeTakeTasksOutOfTheQueue() throws Exception {
        Pool pool = pool(1, 1, 9);
        BlockingTask busy = occupy(pool);
        Runnable removed = note("removed");
        Runnable kept = note("kept");
        pool.execute(removed);
        pool.submit(note("cancelled")).cancel(false);
        pool.execute(kept);
        assertThat(List.of(pool.remove(removed), pool.remove(removed))).containsExactly(true, false);
        assertThat(pool.getQueue()).hasSize(2);
        pool.purge();
        assertThat(pool.getQueue()).containsExactly(kept);
        busy.release();
        drain(pool);
        assertThat(log).containsExactly("kept");
    }

    @Test
    void theQueueIsLive() throws Exception {
        Pool pool = pool(1, 1, 9);
        occupy(pool);
        List<Runnable> tasks = IntStream.range(0, 6).mapToObj(this::note).toList();
        tasks.forEach(pool::execute);
        BlockingQueue<Runnable> queue = pool.getQueue();
        assertThat(queue.remainingCapacity()).isEqualTo(3);
        assertThat(queue.peek()).isSameAs(tasks.get(0));
        List<Runnable> taken = new ArrayList<>(List.of(queue.take(), queue.poll(), queue.poll(1, HOURS)));
        assertThat(queue.drainTo(taken, 2)).isEqualTo(2);
        assertThat(taken).isEqualTo(tasks.subList(0, 5));
        queue.clear();
        assertThat(pool.shutdownNow()).isEmpty();
    }

    @Test
    void thePoliciesDecideTheFateOfARefusedTask() throws Exception {
        Pool pool = pool(1, 1, 1);
        BlockingTask busy = occupy(pool);
        pool.execute(note("oldest"));
        pool.use(Policy.DISCARD);
        pool.execute(note("discarded"));
        pool.use(Policy.CALLER_RUNS);
        pool.execute(() -> log.add(Thread.currentThread()));
        pool.use(Policy.DISCARD_OLDEST);
        pool.execute(note("newest"));
        busy.release();
        drain(pool);
        pool.onRejection(log::add);
        pool.execute(NOTHING);
        assertThat(log).containsExactly(Thread.currentThread(), "newest", NOTHING);
    }

    @Test
    void shutdownLetsAcceptedTasksFinishAndRefusesOthers() throws Exception {
        Pool pool = pool(1, 1, 9);
        BlockingTask busy = occupy(pool);
        pool.execute(note("queued"));
        pool.shutdown();
        assertThatThrownBy(() -> pool.submit(NOTHING)).isInstanceOf(RejectedExecutionException.class);
        assertThat(List.of(pool.isShutdown(), pool.isTerminating())).containsOnly(true);
        assertThat(pool.awaitTermination(1, MILLISECONDS)).isFalse();
        busy.release();
        drain(pool);
        assertThat(log).containsExactly("queued");
        assertThat(List.of(busy.wasInterrupted(), pool.isTerminating(), pool.prestartCoreThread()))
                .containsOnly(false);
        assertThat(pool.getPoolSize()).isZero();
        threads.awaitLiveThreads(0);
    }

    @Test
    void shutdownNowInterruptsAndHandsBackTheQueuedTasksUntouched() throws Exception {
        Pool pool = pool(1, 1, 9);
        BlockingTask busy = occupy(pool);
        pool.execute(NOTHING);
        Future<?> queued = pool.submit(NOTHING);
        assertThat(pool.shutdownNow()).containsExactly(NOTHING, (Runnable) queued);
        drain(pool);
        assertThat(busy.wasInterrupted()).isTrue();
        assertThat(queued.isDone()).isFalse();
    }

    @Test
    void aTaskThatShutsItsPoolDownIsNotInterrupted() throws Exception {
        Pool pool = pool(1, 1, 9);
        Future<Boolean> interrupted = pool.submit(() -> {
            pool.shutdown();
            return Thread.interrupted();
        });
        assertThat(interrupted.get()).isFalse();
    }

    @Test
    void waitingForTerminationCanBeInterrupted() {
        Thread.currentThread().interrupt();
        assertThatThrownBy(() -> pool(1, 1, 9).awaitTermination(1, HOURS)).isInstanceOf(InterruptedException.class);
    }

    @Test
    void invokeAllAndInvokeAnyGiveResultsAndCancelWhatIsLate() throws Exception {
        Pool pool = pool(2, 2, 9);
        Callable<Object> endless = () -> {
            gate().pass();
            return "late";
        };
        List<Future<Object>> all = pool.invokeAll(List.of(() -> 1, failingCall));
        assertThat(all).allMatch(Future::isDone);
        assertThat(all.get(0).get()).isEqualTo(1);
        assertThat(pool.invokeAny(List.of(endless, failingCall, () -> 2))).isEqualTo(2);
        assertThat(pool.invokeAll(List.of(endless), 1, MILLISECONDS))
                .singleElement()
                .matches(Future::isCancelled);
        assertThatThrownBy(() -> pool.invokeAny(List.of(endless), 1, MILLISECONDS))
                .isInstanceOf(TimeoutException.class);
        drain(pool);
    }

    @Test
    void theHooksSurroundEachTaskOnItsThread() throws Exception {
        Pool pool = pool(1, 1, 9);
        before = (thread, task) -> log.add(List.of("before", task, thread == Thread.currentThread()));
        after = (task, thrown) -> log.add(Arrays.asList("after", task, thrown));
        Future<?> future = pool.submit(failing);
        pool.execute(failing);
        drain(pool);
        assertThat(log)
                .containsExactly(
                        List.of("before", future, true),
                        Arrays.asList("after", future, null),
                        List.of("before", failing, true),
                        List.of("after", failing, failure));
    }

    @Test
    void aHookThatThrowsCostsItsThreadAndThePoolGoesOn() throws Exception {
        Pool pool = pool(1, 1, 9);
        Runnable vetoed = note("vetoed");
        before = (thread, task) -> (task == vetoed ? failing : NOTHING).run();
        after = (task, thrown) -> failing.run();
        pool.execute(vetoed);
        pool.execute(note("ran"));
        drain(pool);
        threads.awaitLiveThreads(0);
        assertThat(log).containsExactly("ran");
        assertThat(threads.uncaught()).containsExactly(failure, failure);
        assertThat(pool.getCompletedTaskCount()).isEqualTo(2);
    }

    @Test
    void terminatedRunsOnceBeforeThePoolCountsAsTerminatedAndMayThrow() {
        Pool pool = pool(1, 1, 9);
        atTermination = () -> {
            log.add(pool.isTerminated());
            throw failure;
        };
        assertThatThrownBy(pool::shutdown).isSameAs(failure);
        pool.shutdownNow();
        assertThat(pool.isTerminated()).isTrue();
        assertThat(log).containsExactly(false);
    }

    @Test
    void submitGoesThroughNewTaskForAndExecute() throws Exception {
        Pool pool = pool(1, 1, 9);
        ownFutures = true;
        Future<Integer> submitted = pool.submit(() -> 1);
        Future<Integer> invoked =
                pool.invokeAll(List.<Callable<Integer>>of(() -> 2)).get(0);
        assertThat(executed)
                .containsExactly((Runnable) submitted, (Runnable) invoked)
                .allMatch(OwnFuture.class::isInstance);
    }

    @Test
    void eachThreadComesFromWhatGetThreadFactoryReturnsThen() {
        Pool pool = pool(2, 2, 9);
        RecordingThreadFactory set = new RecordingThreadFactory();
        RecordingThreadFactory overridden = new RecordingThreadFactory();
        pool.setThreadFactory(set);
        pool.prestartCoreThread();
        factoryOverride = factory -> overridden;
        pool.prestartCoreThread();
        assertThat(Stream.of(threads, set, overridden)
                        .map(factory -> factory.threads().size()))
                .containsExactly(0, 1, 1);
    }

    static final class OwnFuture<T> extends FutureTask<T> {
        OwnFuture(Callable<T> task) {
            super(task);
        }
    }
}
