package dev.poolcraft.kata.cli;

import dev.poolcraft.kata.course.UserError;
import dev.poolcraft.kata.maven.Prefetch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "prepare",
        description = "Fetch all that the course needs, so that it works with no network.",
        footerHeading = "%nExamples:%n",
        footer = {"  ./kata prepare", "  ./kata prepare --into ../usb-stick/repository"})
final class PrepareCommand extends CourseCommand {
    @Option(
            names = "--into",
            paramLabel = "DIR",
            description = "Fill this folder instead of your local Maven repository, to copy to other machines.")
    @Nullable
    Path into;

    @Override
    public Integer call() throws IOException, InterruptedException {
        Path repository = into == null ? null : into.toAbsolutePath().normalize();
        if (repository != null && Files.exists(repository) && !Files.isDirectory(repository)) {
            throw new UserError(repository + " is a file, and --into takes a folder.");
        }
        if (!new Prefetch(course(), err()).fetch(repository)) {
            throw new UserError("Maven could not fetch everything. Its error is above. Run this again to carry on.");
        }
        out().println(
                        repository == null
                                ? "Your local Maven repository holds all that the course needs."
                                : repository + " holds all that the course needs."
                                        + " Copy its contents into ~/.m2/repository on each machine.");
        return OK;
    }
}
