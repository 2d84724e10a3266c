package dev.poolcraft.kata.ui;

import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.Kata;
import dev.poolcraft.kata.course.Step;
import dev.poolcraft.kata.display.StepList;
import dev.poolcraft.kata.engine.Check;
import dev.poolcraft.kata.engine.CheckResult.Status;
import dev.poolcraft.kata.engine.Engine;
import dev.poolcraft.kata.engine.Route;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Every kata and track with its steps. The page comes at once, and the progress follows when the tests have run. */
record MapPage(Course course, Engine engine) {

    private record Entry(Check check, Status status, boolean current) {}

    private record Tile(Kata kata, long done, List<Entry> entries) {}

    private record Model(boolean known, long done, int assigned, Optional<Check> current, List<Tile> tiles) {}

    Response page() {
        return Response.page("Map", NavigationEntry.MAP, "ui/map", model(Map.of(), Optional.empty()));
    }

    Response progress() {
        StepList list = StepList.of(course, engine);
        Map<Check, Status> statuses = new HashMap<>(list.statuses());
        for (Kata track : course.tracks()) {
            statuses.putAll(StepList.of(course, Route.of(course, track), engine).statuses());
        }
        return Response.fragment("ui/progress", model(statuses, list.current()));
    }

    private Model model(Map<Check, Status> statuses, Optional<Check> current) {
        List<Step> assigned = course.assignedSteps();
        List<Tile> tiles = new ArrayList<>();
        for (Kata kata : course.allKatas()) {
            List<Step> steps = kata.steps().stream()
                    .filter(step -> kata.isTrack() || assigned.contains(step))
                    .toList();
            List<Entry> entries = steps.stream()
                    .map(step -> Check.of(course, step))
                    .map(check -> new Entry(
                            check, statuses.getOrDefault(check, Status.OPEN), current.equals(Optional.of(check))))
                    .toList();
            if (!entries.isEmpty()) {
                tiles.add(new Tile(kata, passing(steps, statuses), entries));
            }
        }

        return new Model(!statuses.isEmpty(), passing(assigned, statuses), assigned.size(), current, tiles);
    }

    private long passing(List<Step> steps, Map<Check, Status> statuses) {
        return steps.stream()
                .filter(step -> statuses.get(Check.of(course, step)) == Status.PASSED)
                .count();
    }
}
