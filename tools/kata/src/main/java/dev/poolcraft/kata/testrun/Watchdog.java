package dev.poolcraft.kata.testrun;

import dev.poolcraft.kata.compile.Build;
import dev.poolcraft.kata.jvm.Limit;
import dev.poolcraft.kata.verdict.Failure;
import dev.poolcraft.kata.verdict.Failure.Kind;
import dev.poolcraft.kata.verdict.Place;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** Recognises code that has run away: an endless loop, a flood of output or threads, a call of {@code System.exit}. */
final class Watchdog {
    private static final int MOST_THREADS = 1000;
    private static final long CPU_LIMIT_MILLIS = Limit.CPU_MILLIS.in(System.getProperties());
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    private final Build build;
    private final CapturedOutput output;
    private final Map<Long, Long> cpuAtFirstLook = new HashMap<>();
    private boolean cpuIsLimited = true;

    Watchdog(Build build, CapturedOutput output) {
        this.build = build;
        this.output = output;
    }

    /** @param hasRealWork whether the test may keep a thread busy for a long time */
    synchronized void testStarted(boolean hasRealWork) {
        cpuAtFirstLook.clear();
        cpuIsLimited = !hasRealWork;
    }

    synchronized Optional<Failure> look() {
        return outputFlood().or(this::threadFlood).or(this::endlessLoop);
    }

    private Optional<Failure> outputFlood() {
        return Optional.ofNullable(output.flood())
                .map(flood -> Failure.of(
                        Kind.OUTPUT_FLOOD,
                        "The code printed more than " + CapturedOutput.FLOOD_MEGABYTES
                                + " MB in one test. Is there a print inside a loop that never ends?",
                        build.places(flood.getStackTrace())));
    }

    private Optional<Failure> threadFlood() {
        if (THREADS.getThreadCount() <= MOST_THREADS) {
            return Optional.empty();
        }
        List<Place> busiest = Arrays.stream(THREADS.getAllThreadIds())
                .boxed()
                .sorted(Comparator.comparingLong((Long id) -> THREADS.getThreadCpuTime(id))
                        .reversed())
                .map(this::placesOf)
                .filter(Watchdog::isInLayer)
                .findFirst()
                .orElse(List.of());
        return Optional.of(Failure.of(
                Kind.THREAD_FLOOD,
                "The code has more than " + MOST_THREADS
                        + " threads alive. Does it start them in a loop, or ignore a limit?",
                busiest));
    }

    private Optional<Failure> endlessLoop() {
        if (!cpuIsLimited) {
            return Optional.empty();
        }
        for (long id : THREADS.getAllThreadIds()) {
            long used = TimeUnit.NANOSECONDS.toMillis(THREADS.getThreadCpuTime(id));
            if (used - cpuAtFirstLook.computeIfAbsent(id, key -> used) > CPU_LIMIT_MILLIS) {
                List<Place> places = placesOf(id);
                if (isInLayer(places)) {
                    return Optional.of(Failure.of(
                            Kind.TIME_LIMIT,
                            "This looks like an endless loop: a thread has computed for " + CPU_LIMIT_MILLIS
                                    + " ms without finishing. What should make the loop end?",
                            places));
                }
            }
        }
        return Optional.empty();
    }

    /** For a shutdown hook. Empty if the JVM is ending for another reason, such as a signal. */
    Optional<Failure> exitCall() {
        return Thread.getAllStackTraces().values().stream()
                .filter(stack -> Arrays.stream(stack).anyMatch(Watchdog::isExit))
                .findFirst()
                .map(stack -> Failure.of(
                        Kind.EXITED,
                        "The code called System.exit, which ends the whole program. Return, or throw an exception.",
                        build.places(stack)));
    }

    private static boolean isExit(StackTraceElement frame) {
        return frame.getClassName().equals(Runtime.class.getName())
                && frame.getMethodName().equals("exit");
    }

    private List<Place> placesOf(long threadId) {
        ThreadInfo info = THREADS.getThreadInfo(threadId, Integer.MAX_VALUE);
        return info == null ? List.of() : build.places(info.getStackTrace());
    }

    private static boolean isInLayer(List<Place> places) {
        return places.stream().anyMatch(place -> !place.inTest());
    }
}
