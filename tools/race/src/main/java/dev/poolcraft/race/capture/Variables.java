package dev.poolcraft.race.capture;

import dev.poolcraft.race.run.Event;
import dev.poolcraft.race.run.Fiber;
import dev.poolcraft.race.run.Probe;
import dev.poolcraft.race.run.Run;
import dev.poolcraft.race.run.SharedState;
import dev.poolcraft.race.trace.Action;
import dev.poolcraft.race.trace.Frame;
import dev.poolcraft.race.trace.RaceTrace;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Names the variables of a finished run, and finds those that its threads share. */
final class Variables {

    private static final Pattern LOCK_CALL = Pattern.compile("(\\w+)\\.lock\\(");

    private Variables() {}

    /** Variables of the same name are told apart by their objects, or failing that by a number. */
    static List<RaceTrace.Variable> named(Run run, Places places) {
        List<SharedState.Variable> all = run.trace.state.variables();
        List<String> names = new ArrayList<>();
        for (int i = 0; i < all.size(); i++) {
            Probe probe = all.get(i).probe();
            boolean ambiguous = all.stream()
                    .map(SharedState.Variable::probe)
                    .anyMatch(other ->
                            other.name().equals(probe.name()) && !other.owner().equals(probe.owner()));
            String name = ambiguous ? probe.owner() + "." + probe.name() : probe.name();
            names.add(probe.name().equals("lock") ? nameOfLock(i, run, places) : name);
        }
        List<RaceTrace.Variable> variables = new ArrayList<>();
        for (int i = 0; i < all.size(); i++) {
            String name = names.get(i);
            String number = "#" + Collections.frequency(names.subList(0, i + 1), name);
            variables.add(new RaceTrace.Variable(
                    Collections.frequency(names, name) > 1 ? name + number : name,
                    all.get(i).probe().holder() != null,
                    all.get(i).initial()));
        }
        return variables;
    }

    /** A subclass of a lock takes it as {@code super.lock()}, so only the line that called the subclass has its name. */
    private static String nameOfLock(int variable, Run run, Places places) {
        return run.trace.events().stream()
                .filter(event -> event.variable == variable)
                .flatMap(event -> places.place(event.stack).stack().stream().limit(2))
                .filter(Frame::hasSource)
                .flatMap(frame -> LOCK_CALL
                        .matcher(places.excerpts.get(frame.excerpt()).line(frame.line()))
                        .results())
                .map(call -> call.group(1))
                .filter(name -> !name.equals("super"))
                .findFirst()
                .orElse("lock");
    }

    /** The variables that change and that several threads use. Under a lock they never conflict, but they matter. */
    static Set<Integer> shared(Run run) {
        Map<Integer, Set<Fiber>> users = new HashMap<>();
        Set<Integer> changed = new HashSet<>();
        for (Event event : run.trace.events()) {
            if (event.variable >= 0 && event.after != null) {
                users.computeIfAbsent(event.variable, unused -> new HashSet<>()).add(event.fiber);
                String initial = run.trace.state.variables().get(event.variable).initial();
                if (event.action == Action.WRITE
                        || !initial.equals(event.after.values().get(event.variable))) {
                    changed.add(event.variable);
                }
            }
        }
        users.values().removeIf(threads -> threads.size() < 2);
        changed.retainAll(users.keySet());
        return changed;
    }
}
