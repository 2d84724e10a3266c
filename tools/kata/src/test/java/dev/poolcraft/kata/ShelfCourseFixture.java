package dev.poolcraft.kata;

import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.Step;
import dev.poolcraft.kata.work.LearnerWork;
import dev.poolcraft.kata.work.Undo;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.file.PathUtils;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A fresh checkout of a made-up course whose gaps have helpers, imports and overloads. It has no tests to run. */
@Timeout(120)
public abstract class ShelfCourseFixture {
    protected static final String SHELF = "01-shelf/src/main/java/dev/poolcraft/shelf/Shelf.java";
    protected static final String SHOP = "02-shop/src/main/java/dev/poolcraft/shop/Shop.java";
    protected static final String REFERENCE_SHELF = "solutions/src/main/java/dev/poolcraft/shelf/Shelf.java";
    protected static final String OPEN_LIST = "throw Gap.open(\"01.2\");";

    @TempDir
    protected Path scratch;

    protected Path root;
    protected Course course;

    @BeforeEach
    final void checkOut() throws IOException, URISyntaxException {
        root = scratch.resolve("my course");
        PathUtils.copyDirectory(
                Path.of(ShelfCourseFixture.class.getResource("/shelf-course").toURI()), root);
        for (String file : List.of(REFERENCE_SHELF, "solutions/src/main/java/dev/poolcraft/shop/Shop.java")) {
            write(file, read(file).replace("\r\n", "\n")); // Git may have checked them out with CRLF.
        }
        course = Course.at(root);
        generateStarters();
        PathUtils.deleteDirectory(course.stateDirectory());
    }

    protected final void generateStarters() {
        LearnerWork.generateStarters(course, course.katas());
    }

    protected final LearnerWork work() {
        return new LearnerWork(course);
    }

    protected final Undo undo() throws IOException {
        return new Undo(course);
    }

    protected final List<Step> steps(String typed) {
        return course.select(typed);
    }

    protected final String read(String file) throws IOException {
        return Files.readString(root.resolve(file));
    }

    protected final void write(String file, String text) throws IOException {
        Files.createDirectories(root.resolve(file).getParent());
        Files.writeString(root.resolve(file), text);
    }

    /** Replaces the first occurrence, which must exist, and returns the file's new text. */
    protected final String edit(String file, String old, String replacement) throws IOException {
        String text = read(file);
        Assertions.assertThat(text).contains(old);
        int start = text.indexOf(old);
        write(file, text.substring(0, start) + replacement + text.substring(start + old.length()));
        return read(file);
    }
}
