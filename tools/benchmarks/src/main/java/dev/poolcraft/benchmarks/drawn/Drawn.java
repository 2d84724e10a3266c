package dev.poolcraft.benchmarks.drawn;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.openjdk.jmh.infra.Blackhole;

/** Runs the workloads of a range of seeds on every contender, and writes {@code drawn.md}. */
public final class Drawn {
    private Drawn() {}

    /** Takes the folder to write to, the number of forks, and the seeds as {@code FIRST-LAST}. */
    public static void main(String[] args) throws IOException, InterruptedException {
        String[] range = args[2].split("-", 2);
        List<Long> seeds = LongStream.rangeClosed(Long.parseLong(range[0]), Long.parseLong(range[1]))
                .boxed()
                .toList();
        double tokensANano = tokensANano();
        Costs costs = new Costs();
        // Each round has one fork of every contender, so that a noisy minute does not hit all of one contender's.
        for (int round = Integer.parseInt(args[1]); round > 0; round--) {
            for (Contender contender : Contender.values()) {
                fork(contender, tokensANano, seeds, costs);
            }
        }
        String report = costs.report(seeds);
        Files.writeString(Path.of(args[0], "drawn.md"), report);
        System.out.println(report);
    }

    private static double tokensANano() {
        double fastest = 0;
        for (int i = 0; i < 200; i++) {
            long start = System.nanoTime();
            Blackhole.consumeCPU(1_000_000);
            fastest = Math.max(fastest, 1e6 / (double) (System.nanoTime() - start));
        }
        return fastest;
    }

    private static void fork(Contender contender, double tokensANano, List<Long> seeds, Costs costs)
            throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                // A heap that is all there from the start: the first touch of each page would land on one workload.
                "-Xms1g",
                "-Xmx1g",
                "-XX:+AlwaysPreTouch",
                "-cp",
                System.getProperty("java.class.path"),
                Fork.class.getName(),
                contender.name(),
                Double.toString(tokensANano)));
        seeds.forEach(seed -> command.add(seed.toString()));
        Process jvm = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        for (String line : jvm.inputReader().lines().toList()) {
            String[] seedAndCost = line.split(" ", 2);
            costs.add(Long.parseLong(seedAndCost[0]), contender, Double.parseDouble(seedAndCost[1]));
        }
        if (jvm.waitFor() != 0) {
            throw new IllegalStateException("The fork for " + contender + " failed");
        }
    }
}
