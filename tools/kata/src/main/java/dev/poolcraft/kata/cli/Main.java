package dev.poolcraft.kata.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.poolcraft.kata.course.UserError;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code kata} command. */
@Command(
        name = "kata",
        description = "Build a thread pool, one failing test at a time.",
        subcommands = {
            HintCommand.class,
            DiffCommand.class,
            SolveCommand.class,
            ResetCommand.class,
            UndoCommand.class,
            DevCommand.class,
        })
public final class Main extends CourseCommand {
    private final Path root;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    private Main(Path root) {
        this.root = root;
    }

    public static void main(String[] arguments) {
        CommandLine commandLine = commandLine(Path.of(System.getProperty("kata.root", ".")))
                .setOut(new PrintWriter(System.out, true, UTF_8))
                .setErr(new PrintWriter(System.err, true, UTF_8));
        System.exit(commandLine.execute(arguments));
    }

    /** The whole command line, for the course in {@code root}. */
    static CommandLine commandLine(Path root) {
        return new CommandLine(new Main(root))
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler(Main::explainWrongCall)
                .setExecutionExceptionHandler(Main::explainFailure);
    }

    private static int explainWrongCall(ParameterException wrong, String[] arguments) {
        PrintWriter err = wrong.getCommandLine().getErr();
        err.println(wrong.getMessage());
        UnmatchedArgumentException.printSuggestions(wrong, err);
        err.println("See './" + wrong.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
        return WRONG_CALL;
    }

    private static int explainFailure(Exception failure, CommandLine command, ParseResult parsed) {
        Throwable cause = failure instanceof UncheckedIOException unchecked ? unchecked.getCause() : failure;
        if (cause instanceof UserError) {
            command.getErr().println(cause.getMessage());
        } else if (cause instanceof IOException) {
            command.getErr().println("A file could not be read or written: " + cause);
        } else {
            failure.printStackTrace(command.getErr());
        }
        return WRONG_CALL;
    }

    Path root() {
        return root;
    }

    @Override
    public Integer call() {
        out().println(course().steps().get(0));
        return OK;
    }
}
