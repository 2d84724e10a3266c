package dev.poolcraft.stress;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs jcstress once for each queue, and once for the tests that name their own subject. */
public final class Main {
    private static final String OTHERS = "OTHERS";

    private Main() {}

    /** Takes a regular expression that picks among the queues and OTHERS, and then jcstress's own options. */
    public static void main(String[] arguments) throws IOException, InterruptedException {
        List<String> options = List.of(arguments).subList(1, arguments.length);
        if (OTHERS.matches(arguments[0])) {
            run(OTHERS, "(?!Queue)", options);
        }
        for (QueueKind queue : QueueKind.values()) {
            if (queue.name().matches(arguments[0])) {
                run(queue.name(), queue.tests, options);
            }
        }
    }

    /** In a JVM of its own, because jcstress keeps the flags of its first run for all later ones. */
    private static void run(String part, String tests, List<String> options) throws IOException, InterruptedException {
        System.out.println("Part " + part);
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of("-classpath", System.getProperty("java.class.path"), "org.openjdk.jcstress.Main"));
        command.addAll(List.of("-t", "\\." + tests + "\\w*$", "-r", "results/" + part));
        command.addAll(List.of("-jvmArgsPrepend", "-D" + QueueKind.PROPERTY + "=" + part));
        command.addAll(options);
        int exitCode = new ProcessBuilder(command).inheritIO().start().waitFor();
        if (exitCode != 0) {
            System.exit(exitCode);
        }
    }
}
