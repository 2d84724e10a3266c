package dev.poolcraft.executor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.race.Race;
import dev.poolcraft.race.RaceTest;
import dev.poolcraft.testkit.BlockingTask;
import dev.poolcraft.testkit.scenario.GeneratedScenarios;
import dev.poolcraft.testkit.scenario.Scenarios;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A factory's threads have their own names, and take nothing from whoever asked for them. */
@Scenarios(layer = ExecutorLayer.class, step = "01.2")
class Step01_02_ThreadFactoryTest extends GeneratedScenarios {
    @Test
    void eachFactoryNumbersItsThreadsFromOne() {
        ThreadFactory io = new NamedThreadFactory("io");
        ThreadFactory mail = new NamedThreadFactory("mail");

        assertThat(Stream.of(io, io, mail)
                        .map(factory -> factory.newThread(() -> {}).getName()))
                .as("a name is all that a log line or a thread dump tells you about a thread")
                .containsExactly("io-1", "io-2", "mail-1");
    }

    @Test
    void theThreadIsReadyToRunTheTaskButNotStarted() {
        BlockingTask task = blockingTask();

        Thread thread = new NamedThreadFactory("io").newThread(task);

        assertThat(thread.getState())
                .as("starting is left to the pool, which must first register the thread")
                .isEqualTo(Thread.State.NEW);
        thread.start();
        assertThat(task.awaitStarted()).as("the thread that runs the task").isSameAs(thread);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theFactoryDecidesWhetherItsThreadsAreDaemons(boolean daemon) throws Exception {
        ThreadFactory factory = new NamedThreadFactory("io", daemon);
        AtomicReference<Thread> made = new AtomicReference<>();
        Thread submitter = new Thread(() -> made.set(factory.newThread(() -> {})));
        submitter.setDaemon(!daemon);
        submitter.start();
        submitter.join();

        assertThat(made.get().isDaemon())
                .as(
                        "daemon status should be the factory's, not the submitter's: it decides whether the JVM may exit mid-task")
                .isEqualTo(daemon);
    }

    @Test
    @SuppressWarnings("ThreadPriorityCheck") // The priority is what is being tested.
    void theSubmittersPriorityAndClassLoaderAreNotInherited() throws Exception {
        ThreadFactory factory = new NamedThreadFactory("io");

        Thread made = compute("submitter", () -> {
                    Thread.currentThread().setPriority(Thread.MIN_PRIORITY);
                    Thread.currentThread().setContextClassLoader(new ClassLoader() {});
                    return factory.newThread(() -> {});
                })
                .join();

        assertThat(made.getPriority())
                .as("the priority should be normal, or one low-priority submitter slows every later task")
                .isEqualTo(Thread.NORM_PRIORITY);
        assertThat(made.getContextClassLoader())
                .as(
                        "the context class loader should be the factory's, or the thread keeps the submitter's classes alive")
                .isSameAs(Thread.currentThread().getContextClassLoader());
    }

    @Test
    void aFactoryWithNoClassLoaderGivesItsThreadsNone() throws Exception {
        ThreadFactory factory = compute("maker", () -> {
                    Thread.currentThread().setContextClassLoader(null);
                    return new NamedThreadFactory("io");
                })
                .join();

        assertThat(factory.newThread(() -> {}).getContextClassLoader())
                .as("set the factory's loader even if it is null, or the thread keeps the submitter's")
                .isNull();
    }

    @Test
    void theSubmittersThreadLocalsAreNotInherited() throws Exception {
        AtomicReference<String> seen = new AtomicReference<>("the task never ran");
        ThreadLocal<String> currentUser = new InheritableThreadLocal<>();
        currentUser.set("first customer");

        Thread thread = new NamedThreadFactory("io").newThread(() -> seen.set(currentUser.get()));
        thread.start();
        thread.join();

        assertThat(seen.get())
                .as("a pool thread serves everyone, so it must not keep the thread-locals of its first submitter")
                .isNull();
    }

    @Test
    void theSubmittersThreadGroupIsNotInherited() throws Exception {
        ThreadFactory factory = new NamedThreadFactory("io");
        AtomicReference<ThreadGroup> group = new AtomicReference<>();
        Thread submitter = new Thread(
                new ThreadGroup("submitters"),
                () -> group.set(factory.newThread(() -> {}).getThreadGroup()));
        submitter.start();
        submitter.join();

        assertThat(group.get())
                .as("the group should be the factory's, as detachedThread makes it: a group caps its threads' priority")
                .isSameAs(Thread.currentThread().getThreadGroup());
    }

    @RaceTest
    void twoThreadsNeverGetTheSameName(Race race) {
        ThreadFactory factory = new NamedThreadFactory("io");
        Set<String> names = Collections.synchronizedSet(new HashSet<>());
        race.endSetUp();

        race.thread("first", () -> names.add(factory.newThread(() -> {}).getName()));
        race.thread("second", () -> names.add(factory.newThread(() -> {}).getName()));
        race.awaitAll();

        race.promise("Two calls at once make io-1 and io-2", names.equals(Set.of("io-1", "io-2")));
    }
}
