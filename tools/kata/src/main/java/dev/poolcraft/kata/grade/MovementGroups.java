package dev.poolcraft.kata.grade;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Who moved since an earlier run, and who did not. */
public final class MovementGroups {
    /** Learners who moved alike. */
    public record Group(String title, List<String> names) {
        public int size() {
            return names.size();
        }
    }

    private final List<String> forward = new ArrayList<>();
    private final List<String> back = new ArrayList<>();
    private final List<String> still = new ArrayList<>();
    private final List<String> done = new ArrayList<>();
    private final Set<String> absent;
    private final EarlierRun earlier;

    MovementGroups(EarlierRun earlier) {
        this.earlier = earlier;
        this.absent = new LinkedHashSet<>(earlier.passed().keySet());
    }

    Movement add(Grade grade) {
        Movement movement = earlier.movementOf(grade);
        absent.remove(grade.name());
        if (!movement.lost().isEmpty()) {
            back.add(grade.name() + " (" + movement + ")");
        } else if (!movement.gained().isEmpty()) {
            forward.add(grade.name() + " (" + movement + ")");
        } else if (grade.stepsPassed() == grade.stepsDue()) {
            done.add(grade.name());
        } else {
            still.add(grade.name());
        }
        return movement;
    }

    /** Those who most need attention come first. No group is empty. */
    public List<Group> groups() {
        return Stream.of(
                        new Group("Handed in nothing this time", List.copyOf(absent)),
                        new Group("Did not move", still),
                        new Group("Lost a step", back),
                        new Group("Moved on", forward),
                        new Group("Had finished already", done))
                .filter(group -> group.size() > 0)
                .toList();
    }
}
