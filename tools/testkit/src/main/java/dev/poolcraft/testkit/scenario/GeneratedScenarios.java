package dev.poolcraft.testkit.scenario;

import static java.util.Objects.requireNonNull;

import dev.poolcraft.race.Race;
import dev.poolcraft.race.RaceTest;
import dev.poolcraft.testkit.ConcurrencyFixture;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;

/**
 * The base class of a step's tests if its gaps share state. After the step's own tests, which teach, it races those
 * gaps against everything else that their {@link Layer} says may happen. {@link Scenarios} names the layer.
 *
 * <p>In every scenario an operation must free its locks, keep any interrupt that it does not report, wait only while it
 * has a reason to, wait without polling, and give up at its deadline.
 */
public abstract class GeneratedScenarios extends ConcurrencyFixture {
    /** Three threads have so many more schedules than two that they get a smaller sample. */
    private static final int THREE_THREAD_DIVISOR = 10;

    /** For subclasses. */
    protected GeneratedScenarios() {}

    /** Tries every start state with every operation under test and every rival, the operation itself included. */
    @RaceTest(schedules = 600)
    public void againstEachRival(Race race) throws Throwable {
        new Scenario(race, layer(race), race::choose).playPair();
    }

    /** Finds what needs two changes in one window, such as a value that changes and changes back. */
    @RaceTest(preemptions = 1)
    public void againstTwoChangesInARow(Race race) throws Throwable {
        Layer layer = layer(race);
        new Scenario(race, layer, Picker.ofDraw(race.choose(layer.draws))).playTrio(true);
    }

    /** Finds what needs a third thread, or two windows. */
    @RaceTest(schedules = 300)
    public void againstTwoRivals(Race race) throws Throwable {
        Layer layer = layer(race);
        new Scenario(race, layer, Picker.ofDraw(race.choose(layer.draws / THREE_THREAD_DIVISOR))).playTrio(false);
    }

    private Layer layer(Race race) throws Throwable {
        Scenarios declared = requireNonNull(getClass().getAnnotation(Scenarios.class), "The class needs @Scenarios");
        Constructor<? extends Layer> constructor = declared.layer().getDeclaredConstructor(Race.class, String.class);
        constructor.setAccessible(true);
        try {
            return constructor.newInstance(race, declared.step());
        } catch (InvocationTargetException thrown) {
            // A layer's fields may run the learner's code, whose failure has to be reported as it is.
            throw thrown.getCause();
        }
    }
}
