package dev.poolcraft.kata.export;

import dev.poolcraft.kata.compile.Fingerprint;
import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.Edition;
import dev.poolcraft.kata.course.Kata;
import dev.poolcraft.kata.course.Step;
import dev.poolcraft.kata.course.TextFiles;
import dev.poolcraft.kata.course.UserError;
import dev.poolcraft.kata.launcher.Launcher;
import dev.poolcraft.kata.lesson.Lesson;
import dev.poolcraft.kata.lesson.Links;
import dev.poolcraft.kata.source.Answer;
import dev.poolcraft.kata.source.CourseFiles;
import dev.poolcraft.kata.source.Handout;
import dev.poolcraft.kata.source.Reference;
import dev.poolcraft.kata.source.SourceFile;
import dev.poolcraft.kata.source.Sources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;

/**
 * Writes a student edition. Only what is named here is copied, and the layers are cut afresh from the reference, so
 * nothing that its maker has solved, backed up or built can slip in.
 *
 * @param bug a slip to plant, if any
 * @param withAnswers whether to include the model answers and the catalogue; otherwise it holds none to an open step
 */
public record Export(
        Course course, List<Step> open, @Nullable Answer bug, boolean withAnswers) {
    private static final List<String> SHARED =
            List.of("kata", "kata.cmd", ".gitattributes", ".gitignore", ".mvn", "docs");
    private static final List<String> OF_EACH_TOOL = List.of("pom.xml", "src/main");
    private static final List<String> OF_EACH_KATA = List.of("pom.xml", "steps.yaml", "src/test");

    /** It names the slips that its plans plant. */
    public static final String TEACHING_GUIDE = "docs/teaching.md";

    private static final String WORKFLOW = ".github/workflows/classroom.yml";
    private static final int DIGEST_CHARACTERS = 8;

    public Export {
        if (bug != null && withAnswers) {
            throw new UserError("--answers would hand out the code without the bug. Use it or --bug, not both.");
        }
        if (bug != null && bug.kind() == Answer.Kind.RIGHT) {
            throw new UserError(bug.name() + " is a right answer, so there would be no bug to find.");
        }
        if (bug != null && bug.kata().isTrack()) {
            throw new UserError(
                    bug.name() + " belongs to a track, whose steps are handed out broken anyway. Name a kata's slip.");
        }
        if (bug != null && open.contains(bug.step())) {
            throw new UserError(
                    bug.name() + " is a bug in step " + bug.step().id() + ", which --open leaves unwritten.");
        }
    }

    /** Writes the edition into a new or empty directory. */
    public void writeTo(Path directory) throws IOException, InterruptedException {
        if (Files.exists(directory) && !(Files.isDirectory(directory) && PathUtils.isEmptyDirectory(directory))) {
            throw new UserError(directory + " is already there. Name a new or empty folder.");
        }
        Sources layers = Reference.load(course).withOpen(open);
        if (bug != null) {
            layers = UniformStyle.of(plant(bug, layers));
        }
        for (Path file : filesToCopy()) {
            Files.copy(file, placeOf(file, directory), StandardCopyOption.COPY_ATTRIBUTES);
        }
        for (SourceFile file : layers.files()) {
            Files.writeString(placeOf(file.location(), directory), file.text());
        }
        for (Kata kata : course.allKatas()) {
            writeLesson(kata, directory);
        }
        if (withAnswers) {
            writeAnswers(directory.resolve(Edition.ANSWERS));
        }
        String release = EditionPom.write(course.root().resolve("pom.xml"), directory);
        Files.writeString(directory.resolve("README.md"), EditionReadme.of(this));
        Files.writeString(
                placeOf(course.root().resolve(WORKFLOW), directory), TextFiles.resource(Export.class, "classroom.yml"));
        for (Path page : TextFiles.under(directory, ".md")) {
            Links.removeDead(page);
        }
        describe(directory, release, layers);
    }

    private void writeLesson(Kata kata, Path directory) throws IOException {
        for (Path page : List.of(kata.lesson(), Lesson.hintsFile(kata.lesson()))) {
            if (Files.exists(page)) {
                String text = withAnswers ? TextFiles.read(page) : EditionLesson.of(TextFiles.read(page));
                boolean mayTellTheBug = bug != null && !kata.isTrack() && !page.equals(kata.lesson());
                Files.writeString(placeOf(page, directory), mayTellTheBug ? ExamHints.of(text, open) : text);
            }
        }
    }

    /** The layers and the tracks, but not the library on top of them. */
    private void writeAnswers(Path answers) throws IOException {
        List<Path> files = new ArrayList<>(TextFiles.under(course.solutions().resolve("catalogue"), ".yaml"));
        Reference.load(course)
                .solved()
                .files()
                .forEach(file -> files.add(course.referenceSources(file.kata()).resolve(file.path())));
        for (Path file : files) {
            FileUtils.copyFile(
                    file.toFile(),
                    answers.resolve(course.solutions().relativize(file)).toFile());
        }
    }

    /** Writes down what was handed out, for {@code reset}, {@code update} and the grader. */
    private void describe(Path directory, String release, Sources layers) throws IOException {
        Set<Path> learners = layers.files().stream()
                .map(file -> directory.resolve(course.relative(file.location())))
                .collect(Collectors.toSet());
        CourseFiles files = CourseFiles.under(directory, file -> !learners.contains(file));
        Fingerprint content = new Fingerprint().add(files.toText());
        layers.files().forEach(file -> content.add(file.text()));
        Edition edition = new Edition(
                release + "+" + content.finish().substring(0, DIGEST_CHARACTERS),
                open.stream().map(Step::id).toList(),
                bug != null,
                withAnswers);
        Files.writeString(directory.resolve(Edition.FILE_NAME), edition.toYaml());
        Handout.write(layers, files, directory);
    }

    /** A slip may reach into another step's method, where it would find nothing to change, or write the answer. */
    private Sources plant(Answer slip, Sources layers) {
        Reference reference = Reference.load(course);
        Sources finished = slip.applyTo(reference.solved());
        for (Step step : open) {
            if (reference.differsIn(step, finished)) {
                throw new UserError(
                        slip.name() + " also changes step " + step.id() + ", which --open leaves unwritten.");
            }
        }
        return slip.applyTo(layers);
    }

    private List<Path> filesToCopy() {
        List<Path> parts =
                new ArrayList<>(SHARED.stream().map(course.root()::resolve).toList());
        for (String tool : Launcher.MODULES) {
            OF_EACH_TOOL.forEach(part -> parts.add(course.root().resolve(tool).resolve(part)));
        }
        for (Kata kata : course.allKatas()) {
            OF_EACH_KATA.forEach(part -> parts.add(kata.directory().resolve(part)));
        }
        return parts.stream()
                .flatMap(part -> (Files.isRegularFile(part) ? List.of(part) : TextFiles.under(part, "")).stream())
                .filter(file -> !file.equals(course.root().resolve(TEACHING_GUIDE)))
                .toList();
    }

    private Path placeOf(Path file, Path directory) throws IOException {
        Path place = directory.resolve(course.relative(file));
        Files.createDirectories(place.getParent());
        return place;
    }
}
