package dev.poolcraft.mutants;

import dev.poolcraft.kata.engine.Check;
import dev.poolcraft.kata.engine.InParallel;
import dev.poolcraft.kata.verdict.Failure;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Runs the mutants of one family of operators, lists each one's outcome and counts them. */
final class MutationRun {
    private enum Outcome {
        KILLED("killed"),
        SURVIVED("SURVIVED"),
        EQUIVALENT("equivalent"),
        REFUSED("REFUSED");

        /** In capitals if it needs a look. */
        private final String label;

        Outcome(String label) {
            this.label = label;
        }
    }

    private final Set<String> equivalent;
    private final List<Outcome> outcomes = new ArrayList<>();

    /** @param equivalent the mutants that keep their gap's contract, each as its step's id and its name */
    MutationRun(Set<String> equivalent) {
        this.equivalent = equivalent;
    }

    void test(Check check, List<Mutant> mutants, int jvms) {
        InParallel.map(
                mutants,
                jvms,
                mutant -> mutant.test().apply(check),
                (mutant, verdict) -> count(check.id() + " " + mutant.name(), verdict.failure()));
    }

    private void count(String name, @Nullable Failure failure) {
        if (failure != null && failure.isCompileError()) {
            // The source operators know no types, so some of their mutants do not compile.
            return;
        }
        boolean killed = failure != null && failure.isFoundByTest();
        Outcome outcome;
        if (equivalent.contains(name)) {
            outcome = killed ? Outcome.REFUSED : Outcome.EQUIVALENT;
        } else {
            outcome = killed ? Outcome.KILLED : Outcome.SURVIVED;
        }
        outcomes.add(outcome);
        String cause = failure == null ? "" : " [" + failure.kind() + " in " + failure.test() + "]";
        System.out.printf("%-10s %s%s%n", outcome.label, name, cause);
    }

    /** Prints the counts, and returns whether enough mutants were killed and no equivalent one was. */
    boolean summarise(String family, int targetPercent) {
        int killed = Collections.frequency(outcomes, Outcome.KILLED);
        int harmful = killed + Collections.frequency(outcomes, Outcome.SURVIVED);
        int refused = Collections.frequency(outcomes, Outcome.REFUSED);
        System.out.printf("%s: killed %d of %d mutants.%n", family, killed, harmful);
        if (outcomes.size() > harmful) {
            System.out.printf("Of %d equivalent ones besides, %d were refused.%n", outcomes.size() - harmful, refused);
        }
        return killed * 100 >= harmful * targetPercent && refused == 0;
    }
}
