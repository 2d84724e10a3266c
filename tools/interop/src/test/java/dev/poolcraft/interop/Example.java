package dev.poolcraft.interop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.tools.ToolProvider;

/** A block of Java in the manual: either statements, or a class that starts with an annotation. */
record Example(String page, long line, String code) {
    private static final List<String> IMPORTED_PACKAGES = List.of(
            "dev.poolcraft",
            "dev.poolcraft.dispatch",
            "dev.poolcraft.jdk",
            "dev.poolcraft.metrics",
            "dev.poolcraft.policy",
            "io.micrometer.core.instrument",
            "io.micrometer.core.instrument.binder",
            "io.micrometer.core.instrument.simple",
            "java.time",
            "java.util",
            "java.util.concurrent",
            "java.util.function",
            "org.slf4j",
            "org.springframework.beans.factory.annotation",
            "org.springframework.boot.task",
            "org.springframework.context.annotation",
            "org.springframework.core.task",
            "org.springframework.core.task.support",
            "org.springframework.scheduling.annotation",
            "org.springframework.scheduling.concurrent");

    private static final Pattern JAVA_BLOCK = Pattern.compile("(?ms)^```java\\R(.*?)^```");

    /** Programs that follow this release's manual must keep working. */
    private static final String FIRST_RELEASE = "3e9302d";

    static List<Example> on(String page) throws IOException {
        return in(page, Files.readString(Path.of("../../docs", page)));
    }

    /** Returns the examples that the page had in the first release. It needs a clone with its history. */
    static List<Example> released(String page) throws IOException, InterruptedException {
        String object = FIRST_RELEASE + ":docs/" + page;
        Process git = new ProcessBuilder("git", "show", object)
                .redirectErrorStream(true)
                .start();
        String output = new String(git.getInputStream().readAllBytes(), UTF_8);
        assertThat(git.waitFor()).as(output).isZero();
        return in(object, output);
    }

    private static List<Example> in(String page, String markdown) {
        List<Example> examples = JAVA_BLOCK
                .matcher(markdown)
                .results()
                .map(block -> new Example(
                        page, markdown.substring(0, block.start()).lines().count() + 1, block.group(1)))
                .toList();
        assertThat(examples).as(page).isNotEmpty();
        return examples;
    }

    boolean isClass() {
        return code.startsWith("@");
    }

    /** Compiles the example, with assertions on. Statements become the method {@code Statements.run}. */
    ClassLoader compileInto(Path folder) throws IOException {
        String imports = IMPORTED_PACKAGES.stream()
                .map(name -> "import " + name + ".*; ")
                .collect(Collectors.joining());
        String type = isClass()
                ? code
                : "public class Statements { public static void run() throws Exception {" + code + "}}";
        // Line numbers in errors are then those of the page.
        Path source = Files.writeString(folder.resolve("Statements.java"), imports + "\n".repeat((int) line) + type);
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        // The compiler takes this JVM's class path.
        int exitCode = ToolProvider.getSystemJavaCompiler()
                .run(null, null, errors, "-proc:none", "-encoding", "UTF-8", source.toString());
        assertThat(exitCode).as(errors.toString(UTF_8)).isZero();
        // A loader of a folder holds no file open, so it need not be closed.
        ClassLoader loader = new URLClassLoader(new URL[] {folder.toUri().toURL()}, Example.class.getClassLoader());
        loader.setDefaultAssertionStatus(true);
        return loader;
    }

    @Override
    public String toString() {
        return page + ":" + line;
    }
}
