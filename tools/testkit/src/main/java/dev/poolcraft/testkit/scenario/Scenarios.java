package dev.poolcraft.testkit.scenario;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Says what a subclass of {@link GeneratedScenarios} generates its race tests from. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Scenarios {
    /** Describes the state that the step's gaps work on. Its constructor takes the race and the step. */
    Class<? extends Layer> layer();

    /** The step, such as {@code 04.6}. */
    String step();
}
