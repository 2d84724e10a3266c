package dev.poolcraft.kata.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.source.Reference;
import dev.poolcraft.kata.source.SourceFile;
import dev.poolcraft.kata.source.Sources;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.StringUtils;
import picocli.CommandLine.Help;

/** A throwaway copy of a course, with fresh starters, on which a test can edit files and run commands. */
public record ScratchCourse(Path root) {
    public static final String COUNTER = "01-counter/src/main/java/dev/poolcraft/executor/Counter.java";
    public static final String TICKETS = "02-tickets/src/main/java/dev/poolcraft/ctl/Tickets.java";

    /** An expression of type int that javac would work on for years: each level doubles its time, or worse. */
    public static final String ENDLESS_TO_COMPILE =
            "java.util.Objects.requireNonNullElseGet(0, () -> new Object() { int value = ".repeat(40) + "0"
                    + "; }.value)".repeat(40);

    /** Maven runs these tests in tools/kata. */
    public static final Path CHECKOUT = Path.of("../..");

    public record Result(int exitCode, String out, String err) {}

    /** Three steps in two katas: 01.1 {@code Counter.sum}, 01.2 {@code Counter.increment}, 02.1 {@code Tickets.next}. */
    public static ScratchCourse tiny(Path parent) throws IOException {
        return copy(Path.of("src/test/resources/tiny-course"), parent);
    }

    /** The real course, whatever has been typed into the checkout's katas. */
    public static ScratchCourse real(Path parent) throws IOException {
        return copy(CHECKOUT, parent);
    }

    private static ScratchCourse copy(Path from, Path parent) throws IOException {
        ScratchCourse copy = new ScratchCourse(parent.resolve(accented("my café course")));
        FileUtils.copyDirectory(
                from.toFile(), copy.root.toFile(), file -> !file.getName().matches("\\..*|target|tools"));
        for (var kata : copy.course().allKatas()) {
            FileUtils.deleteDirectory(kata.mainSources().toFile());
        }
        write(copy.root, copy.reference().starters());
        return copy;
    }

    /** Drops the accents in a locale where Java cannot name such a file. The launcher avoids those; Maven does not. */
    public static String accented(String name) {
        return Charset.forName(System.getProperty("sun.jnu.encoding"))
                        .newEncoder()
                        .canEncode(name)
                ? name
                : StringUtils.stripAccents(name);
    }

    /** Writes the layers into the kata folders under {@code root}. */
    public static void write(Path root, Sources sources) throws IOException {
        for (SourceFile file : sources.files()) {
            Path target = root.resolve(pathOf(file));
            Files.createDirectories(target.getParent());
            Files.writeString(target, file.text());
        }
    }

    public static String pathOf(SourceFile file) {
        return file.kata().name() + "/src/main/java/" + file.path();
    }

    public Course course() {
        return Course.at(root);
    }

    public Reference reference() {
        return Reference.load(course());
    }

    public ScratchCourse solveFirst(int steps) throws IOException {
        write(root, reference().firstSolved(steps));
        return this;
    }

    public ScratchCourse edit(String file, String from, String to) throws IOException {
        // One character for each byte, so that a file in any encoding keeps the rest of its bytes.
        String text = Files.readString(root.resolve(file), ISO_8859_1);
        String old = new String(from.getBytes(UTF_8), ISO_8859_1);
        assertThat(text).contains(old);
        Files.writeString(
                root.resolve(file), text.replace(old, new String(to.getBytes(UTF_8), ISO_8859_1)), ISO_8859_1);
        return this;
    }

    public Result kata(String... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int exitCode = Main.commandLine(root, arguments)
                .setOut(new PrintWriter(out, true))
                .setErr(new PrintWriter(err, true))
                .setColorScheme(Help.defaultColorScheme(Help.Ansi.OFF))
                .execute(arguments);
        return new Result(exitCode, out.toString(), err.toString());
    }
}
