package dev.poolcraft.race.run;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Looks into one cell of a traced run, without taking a step.
 *
 * @param owner the object that it is part of, which tells it from others of the same name
 * @param holder null unless the cell is a lock or another synchronizer
 */
public record Probe(
        String owner,
        String name,
        Supplier<String> value,
        @Nullable Supplier<@Nullable Thread> holder,
        boolean isInterruptFlag) {

    /** Gives no probe for a cell whose content cannot be shown. */
    @FunctionalInterface
    public interface Factory {
        @Nullable
        Probe of(Object object, Object part, Site site);
    }

    public boolean isHeldBy(Fiber fiber) {
        return holder != null && holder.get() == fiber.thread;
    }
}
