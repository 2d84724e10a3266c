package dev.poolcraft.kata.work;

import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.Edition;
import dev.poolcraft.kata.course.TempDirectory;
import dev.poolcraft.kata.course.TextFiles;
import dev.poolcraft.kata.course.UserError;
import dev.poolcraft.kata.export.Export;
import dev.poolcraft.kata.launcher.Launcher;
import dev.poolcraft.kata.source.Handout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.compress.archivers.examples.Expander;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.FileUtils;

/** Gets a newer edition ready, checks that it fits the learner's, and has {@link Update} take it in. */
public final class EditionUpdate {
    private EditionUpdate() {}

    /**
     * Updates the learner's edition. Nothing is changed if it is the newer one already.
     *
     * @param newer an edition's folder or zip, or a full copy of the course from which to export one like the learner's
     */
    public static Update.Result apply(Course learners, Path newer) throws IOException, InterruptedException {
        if (!Files.exists(learners.root().resolve(Handout.FILE_NAME))) {
            throw new UserError(learners.root()
                    + (learners.hasReference()
                            ? " is a full copy of the course. './kata update --help' shows how to update one."
                            : " lacks its hidden file " + Handout.FILE_NAME
                                    + ". Copy that in from the edition as you first got it."));
        }
        try (TempDirectory scratch = TempDirectory.create()) {
            Course from =
                    Files.isRegularFile(newer) ? unpack(newer, scratch.path().resolve("unpacked")) : Course.at(newer);
            return takeIn(
                    learners,
                    from.hasReference()
                            ? exportLike(learners, from, scratch.path().resolve("exported"))
                            : from);
        }
    }

    private static Update.Result takeIn(Course learners, Course newer) throws IOException {
        Edition edition = newer.edition();
        if (edition == null || !Files.exists(newer.root().resolve(Handout.FILE_NAME))) {
            throw new UserError("The update lacks " + Edition.FILE_NAME + " or " + Handout.FILE_NAME
                    + ", so it is incomplete or of release 0.1.0. Nothing was changed.");
        }
        Edition present = learners.edition();
        if (present != null && present.version().equals(edition.version())) {
            return new Update.Result(Optional.empty(), List.of("This is edition " + edition.version() + " already."));
        }
        if (hasBug(learners) != edition.hasBug()) {
            throw new UserError("Only one of the two editions has a planted bug. Work on each in its own folder.");
        }
        Update.Result result = Update.ofEdition(learners, newer);
        // Maven leaves the resources of deleted files in target, and they would get into the new runner.
        Launcher.MODULES.forEach(tool -> FileUtils.deleteQuietly(
                learners.root().resolve(tool).resolve("target").toFile()));
        return result;
    }

    /** In an edition of release 0.1.0, only the front page says so. */
    private static boolean hasBug(Course learners) {
        Path front = learners.root().resolve("README.md");
        return learners.edition() == null
                ? Files.exists(front) && TextFiles.read(front).contains("has a bug")
                : learners.hasPlantedBug();
    }

    private static Course exportLike(Course learners, Course full, Path folder)
            throws IOException, InterruptedException {
        if (hasBug(learners)) {
            throw new UserError("An edition does not name its bug. Export it again with --bug, and update from that.");
        }
        Edition edition = Objects.requireNonNullElse(
                learners.edition(),
                Handout.describe(TextFiles.bytes(learners.root().resolve(Handout.FILE_NAME))));
        new Export(full, edition.assignedSteps(full), null, edition.hasAnswers()).writeTo(folder);
        return Course.at(folder);
    }

    private static Course unpack(Path archive, Path folder) {
        try (ZipFile zip = ZipFile.builder().setPath(archive).get()) {
            new Expander().expand(zip, folder);
        } catch (IOException e) {
            throw new UserError(archive + " cannot be unpacked as a zip: " + e.getMessage(), e);
        }
        // A zip may hold the edition's folder, or only what is in it.
        return TextFiles.under(folder, Edition.FILE_NAME).stream()
                .findFirst()
                .map(Path::getParent)
                .map(Course::at)
                .orElseThrow(() ->
                        new UserError(archive + " holds no " + Edition.FILE_NAME + ", so it is no newer edition."));
    }
}
