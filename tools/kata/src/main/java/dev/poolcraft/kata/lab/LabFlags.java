package dev.poolcraft.kata.lab;

import static dev.poolcraft.kata.lab.Workload.MAX_MILLIS;
import static dev.poolcraft.kata.lab.Workload.MAX_TASKS;

import dev.poolcraft.kata.course.UserError;
import dev.poolcraft.kata.lab.PoolSettings.Policy;
import dev.poolcraft.kata.lab.PoolSettings.QueueChoice;
import dev.poolcraft.kata.lab.PoolSettings.QueueKind;
import dev.poolcraft.kata.lab.Workload.Action;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.IntSupplier;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The flags that describe a workload. */
public final class LabFlags {
    private static final String ARRIVALS = "burst, steady:MS, random:MS or waves:N:MS";
    private static final String QUEUES = "array:N, linked, linked:N, handoff or delay";
    private static final String POLICIES = "abort, discard, discard-oldest or caller-runs";

    /** Tasks of one wave come this far apart, so that the order of events can be seen. */
    private static final int WAVE_SPACING = 20;

    @Option(names = "--core", paramLabel = "N", description = "Core size (default 2).")
    int core = 2;

    @Option(names = "--max", paramLabel = "N", description = "Maximum size, or unbounded (default: the core size).")
    @Nullable
    String max;

    @Option(
            names = "--keep-alive",
            paramLabel = "MS",
            description = "How long an extra worker stays idle (default 300).")
    int keepAlive = 300;

    @Option(names = "--core-timeout", description = "Let core workers time out too.")
    boolean coreTimeout;

    @Option(names = "--queue", paramLabel = "KIND", description = QUEUES + " (default array:4).")
    String queue = "array:4";

    @Option(names = "--policy", paramLabel = "NAME", description = POLICIES + " (default abort).")
    String policy = "abort";

    @Option(
            names = "--tasks",
            paramLabel = "N",
            description = "How many tasks (default 12, at most " + MAX_TASKS + ").")
    int tasks = 12;

    @Option(names = "--task-time", paramLabel = "MS", description = "How long each task takes (default 200).")
    int taskTime = 200;

    @Option(names = "--arrivals", paramLabel = "PATTERN", description = ARRIVALS + " (default burst).")
    String arrivals = "burst";

    @Option(names = "--delay", paramLabel = "MS", description = "Make each task due this long after it arrives.")
    int delay;

    @Option(names = "--fail-every", paramLabel = "N", description = "Make every Nth task throw.")
    int failEvery;

    @Option(names = "--cancel-at", paramLabel = "MS:TASK", description = "Call cancel(true) on a task.")
    @Nullable
    String cancelAt;

    @Option(names = "--resize-at", paramLabel = "MS:CORE:MAX", description = "Change the pool's sizes.")
    @Nullable
    String resizeAt;

    @Option(names = "--shutdown-at", paramLabel = "MS", description = "Call shutdown (default: once the pool is idle).")
    @Nullable
    Integer shutdownAt;

    @Option(names = "--shutdown-now-at", paramLabel = "MS", description = "Call shutdownNow.")
    @Nullable
    Integer shutdownNowAt;

    @Spec
    @SuppressWarnings("NullAway.Init") // Set by picocli.
    private CommandSpec spec;

    /** Those of these flags that were on the command line, with their values. */
    public List<String> typed() {
        List<String> typed = new ArrayList<>();
        for (OptionSpec option : spec.options()) {
            for (String value : option.originalStringValues()) {
                typed.addAll(
                        option.arity().max() == 0
                                ? List.of(option.longestName())
                                : List.of(option.longestName(), value));
            }
        }
        return typed;
    }

    /** Of a flag that is given twice, the later counts. */
    public static Workload parse(List<String> arguments) {
        return read(arguments).workload();
    }

    /** The value of each flag in turn, by its name without the dashes; empty for one that has none. */
    static Map<String, String> withDefaults(List<String> arguments) {
        Map<String, String> values = new LinkedHashMap<>();
        for (OptionSpec option : read(arguments).spec.options()) {
            values.put(option.longestName().substring(2), Objects.toString(option.getValue(), ""));
        }
        return values;
    }

    private static LabFlags read(List<String> arguments) {
        LabFlags flags = new LabFlags();
        try {
            new CommandLine(flags)
                    .setExpandAtFiles(false)
                    .setOverwrittenOptionsAllowed(true)
                    .parseArgs(arguments.toArray(String[]::new));
        } catch (CommandLine.ParameterException e) {
            throw new UserError(String.valueOf(e.getMessage()), e);
        }
        return flags;
    }

    private Workload workload() {
        FlagValue.within("--tasks", tasks, 1, MAX_TASKS);
        return new Workload(
                pool(),
                arrivalTimes(),
                FlagValue.within("--task-time", taskTime, 0, MAX_MILLIS),
                FlagValue.within("--delay", delay, 0, MAX_MILLIS),
                FlagValue.within("--fail-every", failEvery, 0, MAX_TASKS),
                actions());
    }

    private PoolSettings pool() {
        FlagValue.within("--core", core, 0, MAX_TASKS);
        FlagValue.within(
                coreTimeout ? "--keep-alive, with --core-timeout" : "--keep-alive",
                keepAlive,
                coreTimeout ? 1 : 0,
                Integer.MAX_VALUE);
        return new PoolSettings(core, maximum(), keepAlive, coreTimeout, queueChoice(), rejectionPolicy());
    }

    private QueueChoice queueChoice() {
        FlagValue flag = new FlagValue("--queue", queue, QUEUES);
        IntSupplier capacity = () -> flag.withParts(2).number(1, 1, MAX_TASKS);
        return switch (queue.replaceFirst(":.*", ":N")) {
            case "array:N" -> new QueueChoice(QueueKind.ARRAY, capacity.getAsInt());
            case "linked:N" -> new QueueChoice(QueueKind.LINKED, capacity.getAsInt());
            case "linked" -> new QueueChoice(QueueKind.LINKED, Integer.MAX_VALUE);
            case "delay" -> new QueueChoice(QueueKind.DELAY, Integer.MAX_VALUE);
            case "handoff" -> new QueueChoice(QueueKind.HANDOFF, 0);
            default -> throw flag.malformed();
        };
    }

    private int maximum() {
        if (max == null) {
            return Math.max(1, core);
        }
        if (max.equals("unbounded")) {
            return Integer.MAX_VALUE;
        }
        int maximum = new FlagValue("--max", max, "a number or unbounded")
                .withParts(1)
                .number(0, 1, Integer.MAX_VALUE);
        if (maximum < core) {
            throw new UserError("--max " + maximum + " is below --core " + core + ".");
        }
        return maximum;
    }

    private Policy rejectionPolicy() {
        return switch (policy) {
            case "abort" -> Policy.ABORT;
            case "discard" -> Policy.DISCARD;
            case "discard-oldest" -> Policy.DISCARD_OLDEST;
            case "caller-runs" -> Policy.CALLER_RUNS;
            default -> throw new FlagValue("--policy", policy, POLICIES).malformed();
        };
    }

    private List<Integer> arrivalTimes() {
        FlagValue flag = new FlagValue("--arrivals", arrivals, ARRIVALS);
        Random sameEveryRun = new Random(1);
        IntUnaryOperator timeOf = switch (flag.part(0)) {
            case "steady" -> index -> index * flag.withParts(2).number(1, 0, MAX_MILLIS);
            // Uniform times, once sorted, are a Poisson process: the arrivals of independent users.
            case "random" ->
                index -> sameEveryRun.nextInt(tasks * flag.withParts(2).number(1, 1, MAX_MILLIS));
            case "waves" ->
                index -> {
                    int size = flag.withParts(3).number(1, 1, MAX_TASKS);
                    return index / size * flag.number(2, 0, MAX_MILLIS) + index % size * WAVE_SPACING;
                };
            default -> {
                if (!arrivals.equals("burst")) {
                    throw flag.malformed();
                }
                yield index -> 0;
            }
        };
        List<Integer> times =
                IntStream.range(0, tasks).map(timeOf).sorted().boxed().toList();
        FlagValue.within("--arrivals " + arrivals + ", the last task's time", times.get(tasks - 1), 0, MAX_MILLIS);
        return times;
    }

    private List<Action> actions() {
        List<Action> actions = new ArrayList<>();
        if (cancelAt != null) {
            FlagValue flag = new FlagValue("--cancel-at", cancelAt, "MS:TASK").withParts(2);
            actions.add(new Action(flag.number(0, 0, MAX_MILLIS), Action.Kind.CANCEL, flag.number(1, 1, tasks), 0));
        }
        if (resizeAt != null) {
            FlagValue flag = new FlagValue("--resize-at", resizeAt, "MS:CORE:MAX").withParts(3);
            int newCore = flag.number(1, 0, MAX_TASKS);
            int newMax = flag.number(2, Math.max(1, newCore), Integer.MAX_VALUE);
            actions.add(new Action(flag.number(0, 0, MAX_MILLIS), Action.Kind.RESIZE, newCore, newMax));
        }
        if (shutdownAt != null) {
            actions.add(new Action(
                    FlagValue.within("--shutdown-at", shutdownAt, 0, MAX_MILLIS), Action.Kind.SHUTDOWN, 0, 0));
        }
        if (shutdownNowAt != null) {
            actions.add(new Action(
                    FlagValue.within("--shutdown-now-at", shutdownNowAt, 0, MAX_MILLIS),
                    Action.Kind.SHUTDOWN_NOW,
                    0,
                    0));
        }
        actions.sort(Comparator.comparingInt(Action::time));
        return actions;
    }
}
