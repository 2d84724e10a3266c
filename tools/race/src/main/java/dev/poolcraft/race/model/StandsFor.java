package dev.poolcraft.race.model;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a static method that rewritten code calls in place of the JDK's method of the same name. For
 * an instance method, the receiver is the first parameter.
 */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
public @interface StandsFor {

    /** The class that declares the JDK's method. */
    Class<?> value();

    /** Other methods of that class, with the same parameters, that it stands for too. */
    String[] also() default {};

    /** Whether another thread may cut in before the call. */
    boolean step() default true;
}
