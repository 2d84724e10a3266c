package dev.poolcraft.testkit.scenario;

import static java.util.Objects.requireNonNull;

import dev.poolcraft.race.Race;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One generated scenario: a start state, an operation under test, and its rivals. */
final class Scenario {
    /** Enough to use up a retry loop that is bounded by 1,000 tries of up to three steps each. */
    private static final int WINS_IN_A_ROW = 3_100;

    private final Race race;
    private final Layer layer;

    private final Picker picker;

    /** What may be done in the start state, in the order of declaration. */
    private final List<Operation> possible = new ArrayList<>();

    private String startWords = "";
    private boolean hasRivals;
    private @Nullable Caller tested;

    Scenario(Race race, Layer layer, Picker picker) {
        this.race = race;
        this.layer = layer;
        this.picker = picker;
    }

    /** Races an operation against nothing, against one rival, or against a rival that keeps winning. */
    void playPair() throws Throwable {
        Operation operation = setUp();
        if (operation == null) {
            race.endSetUp();
            return;
        }
        // Two operations under test need to meet only once, so each passes over those declared before it.
        List<Operation> rivals = rivalsOf(List.of(operation));
        rivals.removeIf(rival -> rival.underTest && possible.indexOf(rival) < possible.indexOf(operation));
        List<Operation> winners = applicable(layer.repeatedWinners);

        int pick = picker.below(1 + rivals.size() + winners.size());
        if (pick == 0) {
            launch(operation, "alone");
        } else if (pick <= rivals.size()) {
            Operation rival = rivals.get(pick - 1);
            boolean flagSet = operation.alsoWithFlagSet && picker.below(2) == 1;
            Caller caller =
                    launch(operation, (flagSet ? "with its interrupt flag set, " : "") + "against " + rival.name);
            if (flagSet) {
                caller.interrupt();
            }
            layer.callers.start(List.of(rival), rival.atomic);
        } else {
            Operation winner = winners.get(pick - 1 - rivals.size());
            launch(operation, "against " + winner.name + ", which wins every race for a long time");
            race.keepsWinning(winner.name, WINS_IN_A_ROW, winner.body);
        }
        finish();
    }

    /** Races an operation against two others, which run on a thread each, or else one after the other. */
    void playTrio(boolean oneThread) throws Throwable {
        Operation operation = setUp();
        List<Operation> rivals = operation == null ? List.of() : pickRivals(operation, 2);
        if (operation == null || rivals.size() < 2 || picker.isRepeat() || (oneThread && rivals.get(0).waits)) {
            race.endSetUp();
        } else if (oneThread) {
            launch(operation, "against a rival that does " + rivals.get(0).name + ", then " + rivals.get(1).name);
            layer.callers.start(rivals, true);
            finish();
        } else {
            launch(operation, "against " + rivals.get(0).name + " and " + rivals.get(1).name);
            rivals.forEach(rival -> layer.callers.start(List.of(rival), true));
            finish();
        }
    }

    /** Sets up a start state, and returns an operation under test that applies to it, if there is one. */
    private @Nullable Operation setUp() throws Throwable {
        // Every scenario may move the clock. Saying so also keeps it out of a stress loop, where its books would race.
        race.advance(Duration.ZERO);
        race.mustFinish("Every call returns or sleeps: none spins for ever");
        Layer.Start start = pickFrom(layer.starts);
        startWords = start.words();
        hasRivals = start.hasRivals();
        start.setUp().run();
        possible.addAll(applicable(layer.operations));
        layer.callers
                .firstWaiter()
                .ifPresent(waiter -> possible.add(interrupter("interrupt waiter", waiter::interrupt)));
        List<Operation> underTest = new ArrayList<>(possible);
        underTest.removeIf(operation -> !operation.underTest);
        if (underTest.isEmpty()) {
            return null;
        }
        Operation operation = pickFrom(underTest);
        if (operation.interrupts != Operation.Interrupts.LEFT_TO_THE_LAYER) {
            possible.add(interrupter("interrupt", () -> requireNonNull(tested).interrupt()));
        }
        return operation;
    }

    private static Operation interrupter(String name, Race.Action interrupt) {
        Operation operation = new Operation(name, interrupt).once();
        operation.atomic = true;
        return operation;
    }

    private static List<Operation> applicable(List<Operation> operations) {
        List<Operation> applicable = new ArrayList<>(operations);
        applicable.removeIf(operation -> !operation.applies.getAsBoolean());
        return applicable;
    }

    private List<Operation> rivalsOf(List<Operation> chosen) {
        List<Operation> rivals = new ArrayList<>(hasRivals ? possible : List.of());
        rivals.removeIf(rival -> !rival.competes.getAsBoolean() || (!rival.repeatable && chosen.contains(rival)));
        return rivals;
    }

    private List<Operation> pickRivals(Operation operation, int count) {
        List<Operation> chosen = new ArrayList<>(List.of(operation));
        while (chosen.size() <= count && !rivalsOf(chosen).isEmpty()) {
            chosen.add(pickFrom(rivalsOf(chosen)));
        }
        return chosen.subList(1, chosen.size());
    }

    private <T> T pickFrom(List<T> options) {
        return options.get(picker.below(options.size()));
    }

    private Caller launch(Operation operation, String company) {
        layer.watch();
        race.given(startWords + ". Then " + operation.name + " runs " + company);
        race.endSetUp();
        if (!hasRivals) {
            race.endExploring();
        }
        tested = layer.callers.start(List.of(operation), false);
        return tested;
    }

    private void finish() throws Throwable {
        layer.callers.settle();
        layer.callers.endAllWaits();
        layer.checkAtEnd();
    }
}
