package dev.poolcraft.kata.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.poolcraft.kata.compile.CompileFailure;
import dev.poolcraft.kata.course.UserError;
import dev.poolcraft.kata.display.FailureText;
import dev.poolcraft.kata.display.Style;
import dev.poolcraft.kata.watch.WatchOrReport;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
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
        description = {
            "Build a thread pool, one failing test at a time.",
            "With no command, shows your current step and reruns it each time you save."
        },
        footerHeading = "%nExamples:%n",
        footer = {
            "  ./kata                start, or carry on where you left off",
            "  ./kata track warm-up  new to threads? begin here",
            "  ./kata ui             take the course in a browser, and watch your races",
            "  ./kata check 4.6      run the tests of one step",
            "  ./kata hint           get a nudge for the current step",
            "  ./kata solve 03       skip a kata (your code is backed up first)",
            "  ./kata why            see what each guard against a race is for",
            "  ./kata demo 04        watch your own layers at work",
            "",
            "Exit codes: 0 fine, 1 a check failed, 2 a wrong call or a broken set-up."
        })
public final class Main extends CourseCommand {
    private static final List<Class<?>> COMMANDS = List.of(
            UiCommand.class,
            CheckCommand.class,
            ListCommand.class,
            TrackCommand.class,
            HintCommand.class,
            DiffCommand.class,
            SolveCommand.class,
            ResetCommand.class,
            UndoCommand.class,
            UpdateCommand.class,
            WhyCommand.class,
            DemoCommand.class,
            LabCommand.class,
            ExportCommand.class,
            SlidesCommand.class,
            PrepareCommand.class,
            DoctorCommand.class,
            ScoreCommand.class,
            GradeCommand.class,
            DevCommand.class);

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
        CommandLine commandLine = commandLine(Path.of(System.getProperty("kata.root", ".")), arguments)
                .setOut(new PrintWriter(System.out, true, UTF_8))
                .setErr(new PrintWriter(System.err, true, UTF_8));
        System.exit(commandLine.execute(arguments));
    }

    /** A command line that can execute these arguments, for the course in {@code root}. */
    static CommandLine commandLine(Path root, String... arguments) {
        CommandLine commandLine = new CommandLine(new Main(root));
        commandsFor(arguments).forEach(commandLine::addSubcommand);
        return commandLine
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler(Main::explainWrongCall)
                .setExecutionExceptionHandler(Main::explainFailure);
    }

    /** Picocli reads every command that it is given by reflection, which is slow. Only help and suggestions need all. */
    private static List<Class<?>> commandsFor(String[] arguments) {
        if (arguments.length == 0) {
            return List.of();
        }
        return COMMANDS.stream()
                .filter(command -> command.getAnnotation(Command.class).name().equals(arguments[0]))
                .findFirst()
                .<List<Class<?>>>map(List::of)
                .orElse(COMMANDS);
    }

    private static int explainWrongCall(ParameterException wrong, String[] arguments) {
        PrintWriter err = wrong.getCommandLine().getErr();
        err.println(wrong.getMessage());
        UnmatchedArgumentException.printSuggestions(wrong, err);
        err.println("See './" + wrong.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
        return WRONG_CALL;
    }

    private static int explainFailure(Exception failure, CommandLine command, ParseResult parsed) {
        if (failure instanceof CompileFailure compile) {
            FailureText.lines(
                            compile.failure(),
                            new Style(command.getColorScheme().ansi()))
                    .forEach(command.getOut()::println);
            return FAILED;
        }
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
    public Integer call() throws IOException {
        WatchOrReport.start(course(), null, out(), style());
        return OK;
    }
}
