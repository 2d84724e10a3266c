package dev.poolcraft.testkit.layering.sample.executor;

import dev.poolcraft.testkit.layering.sample.worker.LooksDown;
import org.assertj.core.api.Assertions;

/** Breaks the layering, and closes a cycle. */
public class LooksUp {
    public LooksDown above;
    public Assertions outsider;
}
