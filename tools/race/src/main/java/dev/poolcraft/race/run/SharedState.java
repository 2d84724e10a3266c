package dev.poolcraft.race.run;

import dev.poolcraft.race.trace.ThreadStatus;
import dev.poolcraft.race.trace.ThreadStatus.State;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The variables and locks that a traced run has used, and what its threads are waiting for. */
public final class SharedState {

    /** The value of each variable that is known so far, and the status of each thread. */
    public record Snapshot(List<String> values, List<ThreadStatus> threads) {}

    /** A probe, and what it found when a thread first used its cell. */
    public record Variable(Probe probe, String initial) {}

    private record Blocked(String call, int lock) {}

    private static final int MOST_VARIABLES = 80;
    private static final Pattern WAITS_FOR_A_SIGNAL = Pattern.compile("await.*|wait|timedWait");
    private static final Blocked IN_THE_TEST = new Blocked("", -1);

    private final List<Variable> variables = new ArrayList<>();

    /** A lock is best named by the call that first takes it, which may be in the set-up. */
    private final IdentityHashMap<Cell, Optional<Probe>> probes = new IdentityHashMap<>();

    private final IdentityHashMap<Probe, Integer> indexes = new IdentityHashMap<>();
    private final Map<Fiber, Blocked> blocked = new HashMap<>();
    private final IdentityHashMap<Object, String> objectNames = new IdentityHashMap<>();
    private final Map<String, Integer> objectsOfType = new HashMap<>();
    private Probe.Factory factory = (object, part, site) -> null;

    public void lookWith(Probe.Factory newFactory) {
        factory = newFactory;
    }

    public List<Variable> variables() {
        return variables;
    }

    /** Such as "Node#2". Objects of a type are numbered in the order in which the run meets them. */
    public String nameOf(Object object, String type) {
        return objectNames.computeIfAbsent(object, unused -> type + "#" + objectsOfType.merge(type, 1, Integer::sum));
    }

    /** Called before an operation on the cell. Returns the index of its variable, or -1 if it has none. */
    int use(Cell cell, Site site) {
        return probes.computeIfAbsent(cell, unused -> Optional.ofNullable(factory.of(cell.object, cell.part, site)))
                .map(this::indexOf)
                .orElse(-1);
    }

    private int indexOf(Probe probe) {
        if (!indexes.containsKey(probe) && variables.size() < MOST_VARIABLES) {
            indexes.put(probe, variables.size());
            variables.add(new Variable(probe, probe.value().get()));
        }
        return indexes.getOrDefault(probe, -1);
    }

    /** The thread is about to block in an operation on this variable. */
    void blocks(Fiber fiber, int variable) {
        boolean forLock = variable >= 0
                && variables.get(variable).probe().holder() != null
                && !WAITS_FOR_A_SIGNAL.matcher(fiber.site.name()).matches();
        blocked.put(fiber, new Blocked(fiber.site.operation().words(), forLock ? variable : -1));
    }

    /** Returns whether the thread was blocked in the code under test. */
    boolean goesOn(Fiber fiber) {
        return blocked.remove(fiber) != null;
    }

    /** Forgets the variables of the set-up, except the locks that it leaves held. */
    void endSetUp(List<Fiber> fibers) {
        List<Probe> earlier = variables.stream().map(Variable::probe).toList();
        variables.clear();
        indexes.clear();
        earlier.stream()
                .filter(probe -> fibers.stream().anyMatch(probe::isHeldBy))
                .forEach(this::indexOf);
        blocked.replaceAll(
                (fiber, wait) -> new Blocked(wait.call(), wait.lock() < 0 ? -1 : indexOf(earlier.get(wait.lock()))));
    }

    Snapshot snapshot(List<Fiber> fibers) {
        return new Snapshot(
                variables.stream()
                        .map(variable -> variable.probe().value().get())
                        .toList(),
                fibers.stream().map(this::statusOf).toList());
    }

    private ThreadStatus statusOf(Fiber fiber) {
        State state = fiber.ended ? State.ENDED : fiber.canRun() ? State.READY : State.BLOCKED;
        Blocked wait = state == State.BLOCKED ? blocked.getOrDefault(fiber, IN_THE_TEST) : IN_THE_TEST;
        List<Integer> held = IntStream.range(0, variables.size())
                .filter(index -> variables.get(index).probe().isHeldBy(fiber))
                .boxed()
                .toList();
        return new ThreadStatus(fiber.id, state, wait.call(), wait.lock(), held);
    }
}
