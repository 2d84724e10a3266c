package dev.poolcraft.mutants;

import dev.poolcraft.kata.engine.Check;
import dev.poolcraft.kata.verdict.Verdict;
import java.util.function.Function;

/** A change to a step's answer, and the way to run a check on the reference with that change. */
record Mutant(String name, Function<Check, Verdict> test) {}
