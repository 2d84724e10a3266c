package dev.poolcraft.testkit;

import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Raises the time limit of a test, or of every test in a class, that has a lot of real work to do. */
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.TYPE})
public @interface TimeLimit {
    /** The least time that the test is given, whatever {@code poolcraft.timeLimitMillis} says. */
    int seconds();
}
