package dev.poolcraft.kata.grade;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.kata.cli.ScratchCourse;
import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.handin.Packing;
import dev.poolcraft.kata.source.Reference;
import dev.poolcraft.kata.source.SourceFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Grades classes of 30 and of 300 through {@code ./kata}, and prints the processor time of all its JVMs and the peak
 * memory of the grader's own. It needs Linux. docs/grading.md has the command and the figures.
 */
@Timeout(3600)
class GradingBenchmark {
    private static final int ONE_DISTINCT_IN = Integer.getInteger("oneDistinctIn", 5);

    @TempDir
    Path folder;

    @Test
    void tenTimesTheClass() throws Exception {
        kata("--help").waitFor();
        for (int size : List.of(30, 300)) {
            Path download = Files.write(folder.resolve(size + ".zip"), moodleDownload(size));
            Path grades = folder.resolve("grades-" + size);
            double before = childrensSeconds();
            Process grader = kata("grade", download.toString(), "--due", "2.6", "--out", grades.toString());
            String peak = "";
            while (!grader.waitFor(100, TimeUnit.MILLISECONDS)) {
                peak = peakMemoryOf(grader).orElse(peak);
            }
            assertThat(CohortTest.rowsIn(grades))
                    .hasSize(size)
                    .allMatch(row -> row.get("Steps passed").equals("1"));
            System.out.printf("%d hand-ins: %.1f s of processor time, %s%n", size, childrensSeconds() - before, peak);
        }
    }

    private static byte[] moodleDownload(int size) throws IOException {
        Course course = Course.at(ScratchCourse.CHECKOUT);
        List<SourceFile> solved = Reference.load(course).solved().of(course.kata("02"));
        Map<String, byte[]> download = new TreeMap<>();
        for (int learner = 0; learner < size; learner++) {
            String signature = "// " + learner / ONE_DISTINCT_IN;
            download.put(
                    "Learner " + learner + "_" + learner + "_assignsubmission_file/work.zip",
                    Packing.zip(solved.stream()
                            .collect(Collectors.toMap(
                                    ScratchCourse::pathOf, file -> (file.text() + signature).getBytes(UTF_8)))));
        }
        return Packing.zip(download);
    }

    private static Process kata(String... arguments) throws IOException {
        return new ProcessBuilder(ArrayUtils.insert(0, arguments, "sh", "kata"))
                .directory(ScratchCourse.CHECKOUT.toFile())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
    }

    /** The fields cutime and cstime, in hundredths of a second. */
    private static double childrensSeconds() throws IOException {
        String[] fields =
                StringUtils.split(StringUtils.substringAfterLast(Files.readString(Path.of("/proc/self/stat")), ')'));
        return (Long.parseLong(fields[13]) + Long.parseLong(fields[14])) / 100.0;
    }

    private static Optional<String> peakMemoryOf(Process process) {
        try {
            return Files.readAllLines(Path.of("/proc/" + process.pid() + "/status")).stream()
                    .filter(line -> line.startsWith("VmHWM"))
                    .findAny();
        } catch (IOException ended) {
            return Optional.empty();
        }
    }
}
