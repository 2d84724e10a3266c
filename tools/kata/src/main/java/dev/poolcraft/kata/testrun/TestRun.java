package dev.poolcraft.kata.testrun;

import dev.poolcraft.kata.verdict.Failure;
import dev.poolcraft.kata.verdict.Failure.Kind;
import dev.poolcraft.kata.verdict.Verdict;
import dev.poolcraft.testkit.TimeLimit;
import java.io.IOException;
import java.net.URLClassLoader;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.engine.Filter;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.TestTag;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.TagFilter;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherConfig;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** One run of one test class, in a class loader of its own. */
final class TestRun implements TestExecutionListener {
    private static final String RACE_TAG = "race";
    /** How many schedules are played at once. Past a few, what cannot be shared out takes most of the time. */
    private static final int PARALLELISM =
            Integer.getInteger("race.parallelism", Math.min(Runtime.getRuntime().availableProcessors(), 4));

    private static final Launcher LAUNCHER = LauncherFactory.create(LauncherConfig.builder()
            .enableLauncherSessionListenerAutoRegistration(false)
            .enableTestExecutionListenerAutoRegistration(false)
            .enablePostDiscoveryFilterAutoRegistration(false)
            .build());

    private static final Replays REPLAYS = new Replays();

    private final TestRequest request;
    private final Consumer<String> onTestStarted;
    private final CapturedOutput output = new CapturedOutput();

    private final Watchdog watchdog;

    private @Nullable String test;
    private @Nullable Failure firstFailure;
    private @Nullable Failure firstSkip;
    private int passed;
    private boolean cancelled;
    /** The thread that is waiting for a race test's search, if one is under way. */
    private @Nullable Thread searching;

    TestRun(TestRequest request, Consumer<String> onTestStarted) {
        this.request = request;
        this.onTestStarted = onTestStarted;

        this.watchdog = new Watchdog(request.build(), output);
    }

    Watchdog watchdog() {
        return watchdog;
    }

    Verdict execute() {
        output.install();
        return request.steering() == null ? runTests() : steer(request.steering());
    }

    private Verdict runTests() {
        StopAtFirstFailure.stopWhen(this::isDecided);
        ClassLoader former = Thread.currentThread().getContextClassLoader();
        try (URLClassLoader loader = new LayerLoader(request.build())) {
            Thread.currentThread().setContextClassLoader(loader);
            Class<?> testClass = loader.loadClass(request.testClass());
            // Plain tests first: they are quicker, and their failures are easier to read.
            if (!request.raceTestsOnly()) {
                launch(testClass, TagFilter.excludeTags(RACE_TAG));
            }
            if (!isDecided()) {
                launch(testClass, TagFilter.includeTags(RACE_TAG));
            }
        } catch (IOException | ClassNotFoundException | LinkageError | RuntimeException e) {
            fail(Explanation.of(e, request.build()));
        } finally {
            Thread.currentThread().setContextClassLoader(former);
        }
        return verdict();
    }

    /** Plays one schedule, under the same limits as a test. */
    private Verdict steer(TestRequest.Steering steering) {
        watchdog.testStarted(true);
        try {
            return REPLAYS.play(request, steering);
        } catch (Throwable noVerdict) {
            return Verdict.of(Explanation.of(noVerdict, request.build()));
        }
    }

    private void launch(Class<?> testClass, Filter<?> filter) {
        LAUNCHER.execute(
                LauncherDiscoveryRequestBuilder.request()
                        .selectors(DiscoverySelectors.selectClass(testClass))
                        .filters(filter)
                        .configurationParameter("race.parallelism", String.valueOf(PARALLELISM))
                        .configurationParameters(request.parameters())
                        .configurationParameter("junit.jupiter.extensions.autodetection.enabled", "true")
                        .configurationParameter(
                                "junit.jupiter.extensions.autodetection.include", StopAtFirstFailure.class.getName())
                        .build(),
                this);
    }

    @Override
    public synchronized void executionStarted(TestIdentifier started) {
        if (started.isTest() && started.getSource().orElse(null) instanceof MethodSource method) {
            boolean isInvocation = started.getDisplayName().startsWith("[");
            String name = (isInvocation ? method.getMethodName() + " " : "")
                    + started.getDisplayName().replaceFirst("\\((Race)?\\)$", "");
            test = name;
            output.clear();
            CaughtExceptions.forget();
            boolean isRaceTest = started.getTags().contains(TestTag.create(RACE_TAG));
            searching = isRaceTest ? Thread.currentThread() : null;
            endSearchIfCancelled();
            watchdog.testStarted(isRaceTest
                    || AnnotationSupport.isAnnotated(method.getJavaMethod(), TimeLimit.class)
                    || AnnotationSupport.isAnnotated(method.getJavaClass(), TimeLimit.class));
            onTestStarted.accept(name);
        }
    }

    @Override
    public void executionSkipped(TestIdentifier skipped, String reason) {
        skip(skipped, reason);
    }

    @Override
    public synchronized void executionFinished(TestIdentifier finished, TestExecutionResult result) {
        if (searching != null && cancelled) {
            // The search may have ended by itself, just before the interrupt that was meant to end it.
            Thread.interrupted();
        }
        searching = null;
        if (result.getStatus() == TestExecutionResult.Status.ABORTED) {
            skip(finished, result.getThrowable().map(Throwable::getMessage).orElse("it was aborted"));
        } else if (result.getStatus() == TestExecutionResult.Status.FAILED) {
            fail(Explanation.of(result.getThrowable().orElseThrow(), request.build()));
        } else if (finished.isTest()) {
            passed++;
            test = null;
        }
    }

    /** From any thread: skips the tests that are left. A plain test is let finish, so that it cleans up. */
    synchronized void cancel() {
        cancelled = true;
        endSearchIfCancelled();
    }

    private void endSearchIfCancelled() {
        if (cancelled && searching != null) {
            searching.interrupt();
        }
    }

    private synchronized boolean isDecided() {
        return cancelled || firstFailure != null;
    }

    /** The run goes on, because a real failure says more. */
    private synchronized void skip(TestIdentifier skipped, String reason) {
        if (firstSkip == null) {
            firstSkip = Failure.of(
                    Kind.SKIPPED,
                    skipped.getDisplayName() + " was skipped (" + reason
                            + "). A skipped test does not count as passed.");
        }
    }

    private synchronized void fail(Failure failure) {
        if (firstFailure == null) {
            firstFailure = new Failure(
                    failure.kind(),
                    test,
                    CaughtExceptions.addedTo(failure),
                    failure.places(),
                    output.text(),
                    failure.trace());
        }
    }

    private synchronized Verdict verdict() {
        if (firstSkip != null) {
            fail(firstSkip);
        } else if (passed == 0 && !request.raceTestsOnly()) {
            fail(Failure.of(Kind.SKIPPED, request.testClass() + " ran no tests, which does not count as passing."));
        }
        return new Verdict(passed, firstFailure);
    }

    /** The verdict of a run that cannot be finished. An earlier failure stands: the runaway may be its consequence. */
    synchronized Verdict cutShort(Failure failure) {
        fail(failure);
        return verdict();
    }
}
