package dev.poolcraft.kata.ui;

import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.Kata;
import dev.poolcraft.kata.course.Step;
import dev.poolcraft.kata.display.StepList;
import dev.poolcraft.kata.engine.Check;
import dev.poolcraft.kata.engine.CheckResult.Status;
import dev.poolcraft.kata.engine.Engine;
import dev.poolcraft.kata.engine.Route;
import dev.poolcraft.kata.engine.Tally;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Every kata and track with its steps. The page comes at once, and the progress follows when the tests have run. */
record MapPage(Course course, Engine engine) {

    private record Entry(Check check, Status status, boolean current) {}

    private record Tile(Kata kata, long done, List<Entry> entries) {}

    /** There is no tally until the tests have run. */
    private record Model(Optional<Tally> tally, Optional<Check> current, List<Tile> tiles) {}

    Response page() {
        return Response.page(
                "Map",
                NavigationEntry.MAP,
                "ui/map",
                new Model(Optional.empty(), Optional.empty(), tiles(Map.of(), Optional.empty())));
    }

    Response progress() {
        StepList list = StepList.of(course, engine);
        Map<Check, Status> statuses = new HashMap<>(list.statuses());
        for (Kata track : course.tracks()) {
            statuses.putAll(StepList.of(course, Route.of(course, track), engine).statuses());
        }
        return Response.fragment(
                "ui/progress",
                new Model(Optional.of(list.tally(course)), list.current(), tiles(statuses, list.current())));
    }

    private List<Tile> tiles(Map<Check, Status> statuses, Optional<Check> current) {
        List<Step> assigned = course.assignedSteps();
        List<Tile> tiles = new ArrayList<>();
        for (Kata kata : course.allKatas()) {
            List<Entry> entries = kata.steps().stream()
                    .filter(step -> kata.isTrack() || assigned.contains(step))
                    .map(step -> Check.of(course, step))
                    .map(check -> new Entry(
                            check, statuses.getOrDefault(check, Status.OPEN), current.equals(Optional.of(check))))
                    .toList();
            if (!entries.isEmpty()) {
                long done = entries.stream()
                        .filter(entry -> entry.status() == Status.PASSED)
                        .count();
                tiles.add(new Tile(kata, done, entries));
            }
        }

        return tiles;
    }
}
