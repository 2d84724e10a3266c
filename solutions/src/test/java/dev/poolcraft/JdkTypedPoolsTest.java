package dev.poolcraft;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.poolcraft.jdk.PoolcraftExecutor;
import dev.poolcraft.jdk.PoolcraftScheduler;
import dev.poolcraft.policy.DiscardPolicy;
import dev.poolcraft.testkit.BlockingTask;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;

/** What the two subclasses of the JDK's pools owe beyond the contract suites: our promises, through the JDK's types. */
class JdkTypedPoolsTest {

    abstract static class Promises extends PoolFixture {
        final List<Object> log = new CopyOnWriteArrayList<>();

        /** Makes a subclass with one thread that logs its afterExecute's task, and its shutdownNow and terminated. */
        abstract ThreadPoolExecutor create();

        abstract ThreadPool inside(ThreadPoolExecutor executor);

        ThreadPoolExecutor executor() {
            return stopAfterTest(create());
        }

        @Test
        void noMethodIsLeftToReadTheIdleSuperclass() throws Exception {
            Class<?> ours = executor().getClass().getSuperclass();
            Set<String> inherited = Set.of("getThreadFactory", "setThreadFactory", "submit", "invokeAll");
            for (Method method : ours.getSuperclass().getMethods()) {
                if (method.getDeclaringClass() != Object.class
                        && !Modifier.isStatic(method.getModifiers())
                        && !inherited.contains(method.getName())) {
                    assertThat(ours.getDeclaredMethod(method.getName(), method.getParameterTypes()))
                            .isNotNull();
                }
            }
        }

        @Test
        void theHooksSeeFutureTasksAndEachFailureIsReportedOnce() throws Exception {
            ThreadPoolExecutor executor = executor();
            assertThat(log).as("calls from the constructor").isEmpty();
            Future<?> submitted = executor.submit(failing);
            assertThatThrownBy(() -> executor.invokeAny(List.of(failingCall))).hasCause(failure);
            assertThatThrownBy(executor.invokeAll(List.of(failingCall)).get(0)::get)
                    .hasCause(failure);
            assertThatThrownBy(inside(executor).submitAsync(failingCall)::get).hasCause(failure);
            inside(executor).close();
            assertThat(log).hasSize(5).startsWith(submitted).endsWith("terminated");
            assertThat(log.subList(0, 4)).allMatch(FutureTask.class::isInstance);
            assertThat(heard).hasSize(4).allMatch(each -> each.kind() == Failure.Kind.IN_FUTURE);
            assertThat(heard.element().task()).isSameAs(submitted);
            assertThat(inside(executor).stats().failed()).isEqualTo(4);
        }

        @Test
        void aFailureWhoseMessageThrowsIsAFailureLikeAnyOther() {

            ThreadPoolExecutor executor = executor();
            assertThatThrownBy(executor.submit(THROWS_UNPRINTABLE)::get).isInstanceOf(ExecutionException.class);
            assertThatThrownBy(() -> executor.invokeAny(List.of(THROWS_UNPRINTABLE)))
                    .isInstanceOf(ExecutionException.class);
        }

        @Test
        void aFutureThatAnyOfTheJdksHandlersDropsIsCancelledAndReported() throws Exception {
            ThreadPoolExecutor executor = executor();
            executor.shutdown();
            for (RejectedExecutionHandler handler : List.of(
                    new ThreadPoolExecutor.DiscardPolicy(),
                    new ThreadPoolExecutor.DiscardOldestPolicy(),
                    new ThreadPoolExecutor.CallerRunsPolicy())) {
                executor.setRejectedExecutionHandler(handler);
                assertThat(executor.getRejectedExecutionHandler()).isSameAs(handler);
                assertThat(executor.submit(NOTHING).isCancelled()).isTrue();
                assertThat(executor.invokeAll(List.of(() -> 1))).allMatch(Future::isCancelled);
                assertThatThrownBy(() -> executor.invokeAny(List.of(() -> 1))).isInstanceOf(ExecutionException.class);
            }
            assertThat(heard).hasSize(9).allMatch(each -> each.kind() == Failure.Kind.DROPPED);
            executor.setRejectedExecutionHandler(new ThreadPoolExecutor.AbortPolicy());
            assertThatThrownBy(() -> executor.submit(NOTHING)).isInstanceOf(RejectedExecutionException.class);
        }

        @Test
        void aHandlerOfYourOwnGetsTheFutureAndTheExecutor() {
            ThreadPoolExecutor executor = executor();
            executor.shutdown();
            executor.setRejectedExecutionHandler((task, from) -> log.addAll(List.of(task, from)));
            Future<?> refused = executor.submit(NOTHING);
            assertThat(log).containsExactly("terminated", refused, executor);
        }

        @Test
        void aTaskThatWaitsForItsOwnChildIsReported() throws Exception {
            ThreadPoolExecutor executor = executor();
            executor.submit(() -> executor.submit(NOTHING).get());
            assertThat(heard.take().kind()).isEqualTo(Failure.Kind.STARVED);
            assertThat(inside(executor).dump().toString()).contains("aTaskThatWaitsForItsOwnChildIsReported");
            abort(inside(executor));
        }

        @Test
        void anInterruptedCloseGoesThroughTheSubclassAndEndsTheQueuedFutures() throws Exception {
            ThreadPoolExecutor executor = executor();
            occupy(executor);
            Future<?> queued = executor.submit(NOTHING);
            Thread.currentThread().interrupt();
            ((AutoCloseable) executor).close();
            assertThat(Thread.interrupted()).isTrue();
            assertThat(queued.isCancelled()).isTrue();
            assertThat(log).containsOnlyOnce("shutdownNow", "terminated");
        }

        @Test
        @EnabledForJreRange(minVersion = 19, disabledReason = "No earlier method shows it")
        void theSuperclassOfAFutureHasItsOutcomeToo() throws Exception {
            ThreadPoolExecutor executor = executor();
            Future<?> succeeded = executor.submit(() -> "result");
            succeeded.get();
            BlockingTask busy = occupy(executor);
            Future<?> cancelled = executor.submit(NOTHING);
            cancelled.cancel(false);
            busy.release();
            assertThat(Future.class.getMethod("resultNow").invoke(succeeded)).isEqualTo("result");
            assertThat(Future.class.getMethod("state").invoke(cancelled)).hasToString("CANCELLED");
        }
    }

    @Nested
    class Executor extends Promises {
        @Override
        PoolcraftExecutor create() {
            return new PoolcraftExecutor(small().queueCapacity(2)) {
                @Override
                protected void afterExecute(Runnable task, Throwable thrown) {
                    log.add(task);
                }

                @Override
                public List<Runnable> shutdownNow() {
                    log.add("shutdownNow");
                    return super.shutdownNow();
                }

                @Override
                protected void terminated() {
                    log.add("terminated");
                }
            };
        }

        @Override
        ThreadPool inside(ThreadPoolExecutor executor) {
            return ((PoolcraftExecutor) executor).poolcraft();
        }

        @Test
        void cancelledFuturesGiveUpTheirRoomAndALiveOneIsEvicted() throws Exception {
            ThreadPoolExecutor executor = executor();
            occupy(executor);
            Stream.of(executor.submit(NOTHING), executor.submit(NOTHING)).forEach(future -> future.cancel(false));
            Future<?> oldest = executor.submit(NOTHING);
            executor.execute(NOTHING);
            executor.setRejectedExecutionHandler(new ThreadPoolExecutor.DiscardOldestPolicy());
            executor.execute(NOTHING);
            assertThat(oldest.isCancelled()).isTrue();
            assertThat(heard).singleElement().extracting(Failure::task).isSameAs(oldest);
        }

        @Test
        void discardOldestDoesNotRecurseOnAHandOff() {
            ThreadPoolExecutor executor = stopAfterTest(new PoolcraftExecutor(
                    1, 1, 1, HOURS, new SynchronousQueue<>(), new ThreadPoolExecutor.DiscardOldestPolicy()));
            inside(executor).setFailureListener(heard::add);
            occupy(executor);
            assertThat(executor.submit(NOTHING).isCancelled()).isTrue();
        }

        @Test
        void theBuildersPolicyShowsAsAHandlerThatCanBeWrapped() {
            ThreadPoolExecutor executor =
                    stopAfterTest(new PoolcraftExecutor(small().rejectionPolicy(new DiscardPolicy())));
            RejectedExecutionHandler builders = executor.getRejectedExecutionHandler();
            executor.setRejectedExecutionHandler((task, from) -> {
                log.add(task);
                builders.rejectedExecution(task, from);
            });
            executor.shutdown();
            assertThat(executor.submit(NOTHING).isCancelled()).isTrue();
            assertThat(log).hasSize(1);
        }

        @Test
        void aHandlerTakenFromAnotherPoolActsOnThePoolThatRefused() {
            PoolcraftExecutor other =
                    stopAfterTest(new PoolcraftExecutor(small().rejectionPolicy(new DiscardPolicy())));
            PoolcraftExecutor typed = new PoolcraftExecutor(small());
            typed.setRejectedExecutionHandler(other.getRejectedExecutionHandler());
            typed.shutdown();
            typed.execute(NOTHING);
            assertThat(typed.poolcraft().stats().dropped()).isOne();
        }

        @Test
        void prioritiesReachThroughTheFutures() throws Exception {
            PoolcraftExecutor executor =
                    stopAfterTest(new PoolcraftExecutor(small().queueCapacity(2).priorities()));
            BlockingTask busy = occupy(executor);
            executor.submit(Prioritized.runnable(1, () -> log.add("low")));
            executor.submit(Prioritized.callable(2, () -> log.add("high")));
            busy.release();
            executor.close();
            assertThat(log).containsExactly("high", "low");
        }
    }

    @Nested
    class Scheduler extends Promises {
        @Override
        PoolcraftScheduler create() {
            return new PoolcraftScheduler(scheduler()) {
                @Override
                protected void terminated() {
                    log.add("terminated");
                }

                @Override
                public List<Runnable> shutdownNow() {
                    log.add("shutdownNow");
                    return super.shutdownNow();
                }

                @Override
                protected void afterExecute(Runnable task, Throwable thrown) {
                    log.add(task);
                }
            };
        }

        @Override
        ThreadPool inside(ThreadPoolExecutor executor) {
            return ((PoolcraftScheduler) executor).poolcraft();
        }

        @Test
        void failuresThatNobodyWouldHearOfAreReported() throws Exception {
            PoolcraftScheduler scheduler = stopAfterTest(create());
            scheduler.execute(failing);
            assertThat(heard.take().kind()).isEqualTo(Failure.Kind.UNOBSERVED);
            Future<?> periodic = scheduler.scheduleAtFixedRate(failing, 0, 1, MILLISECONDS);
            assertThat(heard.take())
                    .extracting(Failure::kind, Failure::task)
                    .containsExactly(Failure.Kind.PERIODIC_STOPPED, periodic);
        }

        @Test
        void aSubclassMayStateItsShutdownPoliciesByOverridingTheGetters() {
            PoolcraftScheduler scheduler = stopAfterTest(new PoolcraftScheduler(scheduler()) {
                @Override
                public boolean getExecuteExistingDelayedTasksAfterShutdownPolicy() {
                    return false;
                }

                @Override
                public boolean getContinueExistingPeriodicTasksAfterShutdownPolicy() {
                    return true;
                }
            });
            Future<?> delayed = scheduler.schedule(NOTHING, 1, HOURS);
            Future<?> periodic = scheduler.scheduleAtFixedRate(NOTHING, 1, 1, HOURS);
            scheduler.shutdown();
            assertThat(List.of(delayed.isCancelled(), periodic.isCancelled())).containsExactly(true, false);
        }

        @Test
        void anOverriddenScheduleAndRemoveSeeWhatTheyDoInTheJdk() {
            List<Object> seen = new ArrayList<>();
            PoolcraftScheduler scheduler = stopAfterTest(new PoolcraftScheduler(1) {
                @Override
                public ScheduledFuture<?> schedule(Runnable command, long delay, TimeUnit unit) {
                    seen.add(command);
                    return super.schedule(command, 1, HOURS);
                }

                @Override
                public boolean remove(Runnable task) {
                    seen.add(task);
                    return super.remove(task);
                }
            });
            scheduler.execute(NOTHING);
            Future<?> cancelled = scheduler.submit(failing);
            cancelled.cancel(false);
            assertThat(seen).containsExactly(NOTHING, failing, cancelled);
            assertThat(scheduler.getQueue()).hasSize(1);
        }
    }
}
