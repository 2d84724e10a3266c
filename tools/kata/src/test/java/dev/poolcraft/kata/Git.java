package dev.poolcraft.kata;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Assumptions;

/** Runs real Git, with no say for the user's settings or for a repository that a hook runs the tests in. */
public final class Git {
    private Git() {}

    /** Returns the exit code, or skips the test if Git is not installed. */
    public static int run(Path directory, String... arguments) throws InterruptedException {
        List<String> command =
                new ArrayList<>(List.of("git", "-c", "user.name=Learner", "-c", "user.email=learner@example.com"));
        command.addAll(List.of(arguments));
        ProcessBuilder git =
                new ProcessBuilder(command).directory(directory.toFile()).redirectErrorStream(true);
        git.environment().keySet().removeIf(name -> name.startsWith("GIT_"));
        git.environment().put("GIT_CONFIG_NOSYSTEM", "1");
        git.environment()
                .put("GIT_CONFIG_GLOBAL", directory.resolve("no-config").toString());
        try {
            return git.redirectOutput(ProcessBuilder.Redirect.DISCARD).start().waitFor();
        } catch (IOException e) {
            return Assumptions.abort("The course does not need git, and it is not installed");
        }
    }
}
