package dev.poolcraft.testkit.sample.executor;

import dev.poolcraft.testkit.sample.worker.LooksDown;
import org.assertj.core.api.Assertions;

/** Breaks the layering, and closes a cycle. */
public class LooksUp {
    public LooksDown above;
    public Assertions outsider;
}
