package dev.poolcraft.kata.grade;

import static dev.poolcraft.kata.cli.ScratchCourse.COUNTER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.source.SourceFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class SubmissionTest {
    private final Course course = Course.at(Path.of("src/test/resources/tiny-course"));

    @TempDir
    Path folder;

    private Path write(String file, String text) throws IOException {
        Files.createDirectories(folder.resolve(file).getParent());
        return Files.writeString(folder.resolve(file), text);
    }

    private Path zip(String entry, byte[] content) throws IOException {
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(folder.resolve("work.zip")))) {
            zip.putNextEntry(new ZipEntry(entry));
            zip.write(content);
        }
        return folder.resolve("work.zip");
    }

    private List<String> namesAt(String... paths) throws IOException {
        List<Path> resolved = List.of(paths).stream().map(folder::resolve).toList();
        return Submission.at(course, resolved, folder.resolve("class/grades")).stream()
                .map(Submission::name)
                .toList();
    }

    private List<String> textsIn(Path submission) {
        return SubmissionReader.read(course, submission).of(course.katas().get(0)).stream()
                .map(SourceFile::text)
                .toList();
    }

    @Test
    void aPathIsOneSubmissionOrAFolderOfThem() throws IOException {
        write("class/one/" + COUNTER, "");
        write("class/two/poolcraft/" + COUNTER, "");
        write("class/grades/grades.csv", "");
        write("class/__MACOSX/one", "");
        assertThat(namesAt("class")).containsExactly("one", "two");
        assertThat(namesAt("class/one", "class/two", "class/one")).containsExactly("one", "two/poolcraft");
    }

    @Test
    void submissionsOfTheSameNameAreToldApart() throws IOException {
        write("one/poolcraft/" + COUNTER, "");
        write("two/poolcraft/" + COUNTER, "");
        assertThat(namesAt("one/poolcraft", "two/poolcraft")).hasSize(2).doesNotHaveDuplicates();
    }

    @Test
    void aPathThatDoesNotExistIsAWrongCall() {
        assertThatThrownBy(() -> namesAt("nowhere")).hasMessageContaining("There is no file or folder");
    }

    @Test
    void backupsAndDeeperCopiesAreLeftOut() throws IOException {
        write(COUNTER, "mine");
        write("old/" + COUNTER, "older");
        write(".kata/backups/1/" + COUNTER, "oldest");
        assertThat(textsIn(folder)).containsExactly("mine");
    }

    @Test
    void aZipMadeWithBackslashesIsRead() throws IOException {
        assertThat(textsIn(zip(COUNTER.replace('/', '\\'), new byte[] {'x'}))).containsExactly("x");
    }

    @ParameterizedTest
    @ValueSource(strings = {"../up.txt", "in/../../up.txt", "..\\up.txt", "/absolute.txt", "C:/drive.txt"})
    void anEntryOutsideTheArchivesFolderIsRefused(String entry) {
        assertThatThrownBy(() -> textsIn(zip(entry, new byte[1]))).hasMessageContaining("outside its own folder");
    }

    @Test
    void aSmallArchiveOfHugeSourcesIsRefused() {
        assertThatThrownBy(() -> textsIn(zip(COUNTER, new byte[5 << 20]))).hasMessageContaining("more than 4 MB");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aLinkIsNotFollowed() throws IOException {
        Path link = folder.resolve("linked").resolve(COUNTER);
        Files.createDirectories(link.getParent());
        Files.createSymbolicLink(link, write("Answer.java", "the answer"));
        assertThatThrownBy(() -> textsIn(folder.resolve("linked"))).hasMessageContaining("links are not followed");
    }

    @ParameterizedTest
    @ValueSource(strings = {"=1+1", "+1", "-1", "@sum", "007", "1-2", "TRUE", "May 1", "sept-2"})
    void aNameThatASpreadsheetWouldConvertIsMarkedAsText(String name) {
        assertThat(CsvReport.asText(name)).isEqualTo("'" + name);
    }

    @ParameterizedTest
    @ValueSource(strings = {"élève", "May", "team 1", "a, \"b\"", ""})
    void anOrdinaryNameIsLeftAlone(String name) {
        assertThat(CsvReport.asText(name)).isEqualTo(name);
    }
}
