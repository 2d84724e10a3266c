package dev.poolcraft.kata.lab;

import dev.poolcraft.kata.compile.CompileFailure;
import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.UserError;
import dev.poolcraft.kata.source.GapFinder;
import dev.poolcraft.kata.source.Reference;
import dev.poolcraft.kata.source.Sources;
import dev.poolcraft.kata.verdict.Failure;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.Optional;

/** A scenario, and the pool to run it on. */
public record LabRequest(Scenario scenario, Pool pool) {

    /** Whose code runs the workload. */
    public enum Pool {
        REFERENCE("The reference", ""),
        MINE("Your layers", " --mine"),
        JDK("The JDK's pool", " --jdk");

        private final String words;
        private final String flag;

        Pool(String words, String flag) {
            this.words = words;
            this.flag = flag;
        }

        public static Pool usualFor(Course course) {
            return course.hasReference() ? REFERENCE : JDK;
        }

        public String words() {
            return words;
        }
    }

    /** What to type to run it. */
    public String command() {
        return "./kata lab " + String.join(" ", scenario.flags()) + pool.flag;
    }

    /** There is no result if the pool brought its JVM down, and then {@code out} has the reason. */
    public Optional<LabResult> run(Course course, PrintWriter out)
            throws CompileFailure, IOException, InterruptedException {
        LabJvm lab = new LabJvm(LabFlags.parse(scenario.flags()), out);
        Optional<Timeline> timeline = switch (pool) {
            case JDK -> lab.runOnJdk();
            case REFERENCE -> lab.runOnLayers(course, Reference.load(course).solved());
            case MINE -> {
                try {
                    yield lab.runOnLayers(course, Sources.ofLearner(course));
                } catch (CompileFailure e) {
                    requireGivenCode(course, e.failure());
                    throw e;
                }
            }
        };
        return timeline.map(recorded -> new LabResult(this, recorded));
    }

    /** javac blames the user of a class that was changed or deleted, which may be the lab's own code. */
    private static void requireGivenCode(Course course, Failure failure) {
        if (failure.kind() == Failure.Kind.UNKNOWN_NAME) {
            new GapFinder(course).requireGaps(course.steps());
        }
        if (failure.places().stream().anyMatch(place -> place.file().endsWith(LabJvm.ADAPTER))) {
            throw new UserError("The lab uses something that the starters gave you, and your layers no longer have it."
                    + " If you changed or deleted it, put it back. The compiler said:\n" + failure.message());
        }
    }
}
