package dev.poolcraft.kata.handin;

import static dev.poolcraft.kata.cli.ScratchCourse.COUNTER;
import static dev.poolcraft.kata.cli.ScratchCourse.TICKETS;
import static dev.poolcraft.kata.handin.Packing.both;
import static dev.poolcraft.kata.handin.Packing.tarGz;
import static dev.poolcraft.kata.handin.Packing.under;
import static dev.poolcraft.kata.handin.Packing.zip;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.grade.GradeBook;
import dev.poolcraft.kata.source.SourceFile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class RosterTest {
    private static final Map<String, byte[]> WORK = Map.of(COUNTER, "mine".getBytes(UTF_8));

    private final Course course = Course.at(Path.of("src/test/resources/tiny-course"));

    @TempDir
    Path folder;

    @TempDir
    Path scratch;

    private List<Submission> at(String... paths) {
        return Roster.at(
                course,
                Stream.of(paths).map(folder::resolve).toList(),
                scratch,
                new GradeBook(folder.resolve("class/grades"))::owns);
    }

    private List<Submission> read(String name, byte[] content) throws IOException {
        Files.write(folder.resolve(name), content);
        return at(name);
    }

    /** Such as {@code ann: a, b} for two copies, or {@code bo!} if there is a problem. */
    private static List<String> rows(List<Submission> submissions) {
        return submissions.stream()
                .map(row -> row.name()
                        + (row.problems().isEmpty() ? "" : "!")
                        + (row.copies().size() < 2
                                ? ""
                                : row.copies().stream()
                                        .map(CourseCopy::place)
                                        .collect(Collectors.joining(", ", ": ", ""))))
                .toList();
    }

    private String problemIn(String name, byte[] content) throws IOException {
        Submission only = read(name, content).get(0);
        assertThat(only.copies()).isEmpty();
        return String.join(" ", only.problems());
    }

    private List<SourceFile> sourcesIn(String name, byte[] content) throws IOException {
        return read(name, content)
                .get(0)
                .copies()
                .get(0)
                .sourcesOf(course.katas().get(0));
    }

    @Test
    void aPathIsOneSubmissionOrAFolderOfThem() throws IOException {
        Packing.write(folder, both(under("class/one/", WORK), under("class/two/poolcraft/", WORK)));
        Packing.write(folder, Map.of("class/grades/grades.csv", new byte[1], "class/__MACOSX/one", new byte[1]));

        assertThat(rows(at("class"))).containsExactly("one", "two");
        assertThat(rows(at("class/one", "class/two", "class/one"))).containsExactly("one", "two/poolcraft");
        assertThatThrownBy(() -> at("nowhere")).hasMessageContaining("There is no file or folder");
    }

    @Test
    void submissionsOfTheSameNameAreToldApart() throws IOException {
        Packing.write(folder, both(under("one/poolcraft/", WORK), under("two/poolcraft/", WORK)));
        byte[] twins =
                zip(both(under("Ann_1_assignsubmission_file/", WORK), under("Ann_2_assignsubmission_file/", WORK)));

        assertThat(rows(at("one/poolcraft", "two/poolcraft"))).hasSize(2).doesNotHaveDuplicates();
        assertThat(rows(read("class.zip", twins))).containsExactly("Ann (1)", "Ann (2)");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Ann Öne_101_assignsubmission_file/work.zip | Ann Öne_101_assignsubmission_onlinetext/a.html | Bo_102_assignsubmission_onlinetext/a.html | Ann Öne | Bo
            Ann_101_assignsubmission_file_work.zip | Ann_101_assignsubmission_file_notes.txt | Bo_102_assignsubmission_file_a.pdf | Ann | Bo
            ann_LATE_1234_56789_work-1.zip | ann_LATE_1234_56790_notes.txt | bo_1235_text.html | ann | bo
            Day_1_ann_attempt_2026-01-02-10-00-00_work.zip | Day_1_ann_attempt_2026-01-02-10-00-00.txt | Day_1_bo_attempt_2026-01-02-11-00-00.txt | ann | bo
            11-77 - Ann - Jan 2, 2026 1000 AM/work.zip | index.html | 12-77 - Bo - Jan 2, 2026 1100 AM/a.pdf | Ann | Bo
            """)
    void aCourseSitesDownloadHasARowForEachLearner(
            String work, String extra, String noCode, String first, String second) throws IOException {
        Map<String, byte[]> site = Map.of(work, zip(WORK), extra, new byte[1], noCode, new byte[1]);

        assertThat(rows(read("class.zip", zip(site)))).containsExactly(first, second + "!");
        assertThat(rows(read("class.tgz", tarGz(under("Day 1/", site))))).containsExactly(first, second + "!");
    }

    @Test
    void learnersFoldersAtAnyDepthGetARowEach() throws IOException {
        byte[] two = zip(both(under("s1/", WORK), under("s2/Desktop/poolcraft-main/", WORK)));
        Packing.write(folder, Map.of("class/group.zip", two, "class/cy.zip", zip(WORK)));

        assertThat(rows(read("two.zip", two))).containsExactly("s1", "s2");
        assertThat(rows(at("class"))).containsExactly("cy", "group/s1", "group/s2");
        assertThat(rows(read("essay.zip", zip(both(under("ann/", WORK), Map.of("bo/essay.pdf", new byte[1]))))))
                .containsExactly("ann", "bo!");
        assertThat(rows(read("one.zip", zip(both(under("poolcraft/", WORK), Map.of("pictures/a.png", new byte[1]))))))
                .containsExactly("one");
    }

    @Test
    void oneLearnersVersionsShareARow() throws IOException {
        Packing.write(
                folder.resolve("class"),
                Map.of(
                        "ann/v1.zip", zip(WORK),
                        "ann/v2-final.zip", zip(under("Desktop/", WORK)),
                        "bo.zip", zip(both(WORK, both(under("mine/", WORK), under(".kata/backups/1/", WORK)))),
                        "cy-final.zip", zip(WORK),
                        "cy-old.zip", zip(WORK),
                        "di-final.zip", zip(WORK)));

        assertThat(rows(at("class")))
                .containsExactly(
                        "ann: v1.zip, v2-final.zip/Desktop",
                        "bo: the top folder, mine",
                        "cy: cy-final.zip, cy-old.zip",
                        "di-final");
    }

    @Test
    void katasThatAreUploadedOneByOneMakeOneCopy() throws IOException {
        byte[] site = zip(Map.of(
                "Ann_1_assignsubmission_file/first.zip", zip(WORK),
                "Ann_1_assignsubmission_file/second.zip", zip(Map.of(TICKETS, new byte[1]))));

        assertThat(read("class.zip", site).get(0).copies())
                .singleElement()
                .satisfies(copy -> assertThat(course.katas())
                        .allMatch(kata -> copy.sourcesOf(kata).size() == 1));
    }

    @ParameterizedTest
    @CsvSource({"UTF-8, Zähler", "IBM437, Zähler", "IBM866, Счёт", "GBK, 计数"})
    void aFileNameInAnyCodePageFitsItsClass(String charset, String type) throws IOException {
        String path = COUNTER.replace("Counter", type).replace('/', '\\');
        byte[] archive = zip(Map.of(path, ("package a;\npublic final class " + type + " {}").getBytes(UTF_8)), charset);

        assertThat(sourcesIn("work.zip", archive))
                .extracting(SourceFile::path)
                .containsExactly("dev/poolcraft/executor/" + type + ".java");
    }

    @Test
    void aLearnersNameInCodePage437IsRead() throws IOException {
        assertThat(rows(read("class.zip", zip(under("Jürgen_1_assignsubmission_file/", WORK), "IBM437"))))
                .containsExactly("Jürgen");
    }

    @ParameterizedTest
    @ValueSource(strings = {"../up.txt", "in/../../up.txt", "..\\up.txt", "/absolute.txt", "C:/drive.txt"})
    void anEntryOutsideTheArchivesFolderIsRefused(String entry) throws IOException {
        assertThat(problemIn("work.zip", zip(both(WORK, Map.of(entry, new byte[1])))))
                .contains("outside its own folder");
    }

    @Test
    void whatCannotBeReadNamesItsCause() throws IOException {
        assertThat(problemIn("xz.zip", Packing.xzZip(WORK))).contains("compression method 95 (XZ)");
        assertThat(problemIn("work.rar", new byte[9])).contains(".rar file, which cannot be opened");
        assertThat(problemIn("huge.zip", zip(Map.of(COUNTER, new byte[5 << 20]))))
                .contains("more than 4 MB");
        byte[] nested = zip(WORK);
        for (int depth = 1; depth <= 4; depth++) {
            nested = zip(Map.of("inner.zip", nested));
        }
        assertThat(problemIn("deep.zip", nested)).contains("too deep");
    }

    @Test
    void aNestedArchiveThatUnpacksToTooMuchCostsOnlyItsOwnRow() throws IOException {
        ByteArrayOutputStream header = new ByteArrayOutputStream();
        TarArchiveEntry huge = new TarArchiveEntry("film");
        huge.setSize(6L << 30);
        new TarArchiveOutputStream(header).putArchiveEntry(huge);

        List<Submission> rows =
                read("class.zip", zip(new TreeMap<>(Map.of("ann.tar", header.toByteArray(), "bo.zip", zip(WORK)))));

        assertThat(rows(rows)).containsExactly("ann!", "bo");
        assertThat(rows.get(0).problems()).containsExactly("It unpacks to more than 500 MB.");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aFolderThatIsTooDeepCostsOnlyItsOwnRow() throws IOException {
        Packing.write(folder, both(under("class/ann/" + "a/".repeat(105), WORK), under("class/bo/", WORK)));

        assertThat(rows(at("class"))).containsExactly("ann!", "bo");
    }

    @Test
    void aDamagedArchiveIsNeverTakenForOtherCode() throws IOException {
        Random random = new Random(1);
        for (int round = 0; round < 400; round++) {
            boolean isZip = round % 2 == 0;
            byte[] archive = isZip ? zip(WORK) : tarGz(WORK);
            archive[random.nextInt(archive.length)] ^= (byte) (1 << random.nextInt(8));

            Submission row = read(isZip ? "work.zip" : "work.tgz", archive).get(0);

            assertThat(row.copies().isEmpty()).isEqualTo(!row.problems().isEmpty());
            assertThat(row.copies())
                    .flatExtracting(copy -> copy.sourcesOf(course.katas().get(0)))
                    .allMatch(file -> file.text().equals("mine"));
        }
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aLinkIsNotFollowed() throws IOException {
        Path link = folder.resolve("linked").resolve(COUNTER);
        Files.createDirectories(link.getParent());
        Files.createSymbolicLink(link, Files.writeString(folder.resolve("Answer.java"), "the answer"));

        assertThat(at("linked").get(0).problems()).singleElement().asString().contains("links are not followed");
    }
}
