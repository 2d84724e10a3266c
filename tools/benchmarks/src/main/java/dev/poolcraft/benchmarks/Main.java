package dev.poolcraft.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.CommandLineOptions;
import org.openjdk.jmh.runner.options.OptionsBuilder;

/** Runs the fixed benchmarks, which guard against regressions, and writes {@code ratios.md}. */
public final class Main {
    private Main() {}

    /** Takes the folder to write to, the number of rounds, and then any of JMH's own arguments. */
    public static void main(String[] args) throws CommandLineOptionException, RunnerException, IOException {
        Path folder = Path.of(args[0]);
        OptionsBuilder options = new OptionsBuilder();
        options.parent(new CommandLineOptions(Arrays.copyOfRange(args, 2, args.length)))
                .mode(Mode.AverageTime)
                .timeUnit(TimeUnit.NANOSECONDS)
                .shouldFailOnError(true);
        // Whole rounds rather than JMH's forks, which run back to back: a noisy minute would hit all of one pool's.
        List<RunResult> results = new ArrayList<>();
        for (int round = Integer.parseInt(args[1]); round > 0; round--) {
            results.addAll(new Runner(options.build()).run());
        }
        String table = Report.table(results);
        Files.writeString(folder.resolve("ratios.md"), table);
        System.out.println("\n" + table + "\nWritten to " + folder.resolve("ratios.md"));
    }
}
