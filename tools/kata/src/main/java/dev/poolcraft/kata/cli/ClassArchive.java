package dev.poolcraft.kata.cli;

import dev.poolcraft.kata.compile.ContentCache;
import dev.poolcraft.kata.compile.JavaSource;
import dev.poolcraft.kata.compile.Javac;
import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.TempDirectory;
import dev.poolcraft.kata.launcher.Launcher;
import dev.poolcraft.kata.source.GapFinder;
import dev.poolcraft.kata.testrun.WarmUp;
import dev.poolcraft.kata.verdict.Json;
import dev.poolcraft.kata.verdict.Verdict;
import java.io.IOException;
import java.nio.file.Path;

/**
 * Does a little of all that the runner and its child JVMs do. The launcher runs it once, and has Java archive the classes
 * that it loads, so that every later JVM maps them instead of reading and verifying them.
 */
final class ClassArchive {
    private static final String SAMPLE = """
            record Sample(java.util.List<String> words) {
                String join() {
                    return words.stream().map(word -> word + "!").reduce("", String::concat);
                }
            }""";

    private ClassArchive() {}

    /** Takes the course's folder. */
    public static void main(String[] arguments) throws IOException {
        Path root = Path.of(arguments[0]);
        new Launcher(root).isReady();
        Main.commandLine(root, "--help").execute("hint", "1.1");
        Course course = Course.at(root);
        course.allKatas().forEach(new GapFinder(course)::isBegun);

        try (TempDirectory scratch = TempDirectory.create()) {
            new ContentCache(scratch.path());
            Javac.runHere(new JavaSource("Sample.java", SAMPLE), scratch.path());
        }
        var unused = Json.GSON.fromJson(Json.GSON.toJson(new Verdict(0, null)), Verdict.class);
        WarmUp.runHere();
    }
}
