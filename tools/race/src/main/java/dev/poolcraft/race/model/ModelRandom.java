package dev.poolcraft.race.model;

import dev.poolcraft.race.run.Fiber;
import java.util.Random;

/** Takes the place of {@code ThreadLocalRandom}: each fiber draws the same numbers in every run. */
public final class ModelRandom extends Random {

    private static final long serialVersionUID = 1L;

    private ModelRandom(int fiber) {
        // Spread out, because neighbouring seeds begin with nearly the same number.
        super(fiber * 0x9E3779B97F4A7C15L);
    }

    public static ModelRandom current() {
        Fiber fiber = Fiber.current();
        return fiber.run.attachment(fiber, ModelRandom.class, () -> new ModelRandom(fiber.id));
    }

    /** The JDK's hand-off queues call this. */
    public static int nextSecondarySeed() {
        return current().nextInt();
    }
}
