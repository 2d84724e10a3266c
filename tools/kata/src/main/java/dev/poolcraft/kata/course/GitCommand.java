package dev.poolcraft.kata.course;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.apache.commons.lang3.ArrayUtils;

/** The user's own Git, which the course can do without. */
public final class GitCommand {
    private GitCommand() {}

    /** What Git printed, or nothing if it failed or is not installed. */
    public static Optional<byte[]> output(Path directory, String... arguments) {
        try {
            Process git = new ProcessBuilder(ArrayUtils.insert(0, arguments, "git", "--no-optional-locks"))
                    .directory(directory.toFile())
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
            byte[] printed = git.getInputStream().readAllBytes();
            return git.onExit().join().exitValue() == 0 ? Optional.of(printed) : Optional.empty();
        } catch (IOException noGitOrNoDirectory) {
            return Optional.empty();
        }
    }
}
