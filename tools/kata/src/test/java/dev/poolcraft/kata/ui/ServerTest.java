package dev.poolcraft.kata.ui;

import static dev.poolcraft.kata.cli.ScratchCourse.COUNTER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.kata.cli.ScratchCourse;
import dev.poolcraft.kata.course.Course;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Who may ask the server for what. The pages themselves are tried in a browser, by {@code BrowserTest}. */
@Timeout(120)
class ServerTest {
    private static final String ANSWER = "incrementAndGet";

    @TempDir
    Path folder;

    private ScratchCourse scratch;

    @BeforeEach
    void copyCourse() throws IOException {
        scratch = ScratchCourse.tiny(folder);
    }

    @Test
    @Tag("slow")
    void aStepWhoseRaceTestsAreAllInheritedCanBeSteered(@TempDir Path parent) throws IOException {
        try (Served served = new Served(ScratchCourse.real(parent).solveFirst(1).course())) {
            assertThat(served.post("verdict?step=01.1").body()).contains("Try to break it");
            assertThat(served.get("race?step=01.1").body()).contains("your own code");
        }
    }

    @Test
    void itNeedsItsTokenItsOwnHostAndItsOwnOrigin() throws IOException {
        try (Served served = new Served(scratch.course())) {
            String map = "GET " + served.uri().getPath() + "map";
            int port = served.uri().getPort();

            assertThat(served.uri().getHost()).isEqualTo("127.0.0.1");
            assertThat(served.get("map").status()).isEqualTo(200);
            assertThat(served.send(map, "Host: localhost:" + port).status()).isEqualTo(200);
            assertThat(served.send(map, "Accept: */*").status()).isIn(400, 403);
            assertThat(List.of(
                            served.send("GET /", served.host()),
                            served.send("GET /map", served.host()),
                            served.send("GET /" + "0".repeat(32) + "/map", served.host()),
                            served.send(map, "Host: rebound.example:" + port),
                            served.send(map, served.host(), "Origin: http://other.example"),
                            served.send(map, served.host(), "Origin: http://127.0.0.1:" + (port + 1)),
                            served.send(map, served.host(), "Origin: null")))
                    .allSatisfy(reply -> {
                        assertThat(reply.status()).isEqualTo(403);
                        assertThat(reply.body()).doesNotContain(served.uri().getPath());
                    });
        }
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Making a symbolic link needs a privilege there")
    void itServesOnlyTheCoursesOwnFiles() throws IOException {
        Path secret = Files.writeString(folder.resolve("secret.md"), "private words");
        Path hidden = Files.createDirectories(scratch.root().resolve("01-counter/.notes"));
        Files.copy(secret, hidden.resolve("secret.md"));
        Files.createSymbolicLink(scratch.root().resolve("01-counter/link.md"), secret);
        try (Served served = new Served(scratch.course())) {
            assertThat(served.get("file?path=" + COUNTER).body()).contains("Gap.open");
            for (String path : List.of(
                    "../secret.md",
                    "01-counter/../../secret.md",
                    "01-counter/%2e%2e/%2e%2e/secret.md",
                    Query.encode(secret.toString()),
                    "01-counter/link.md",
                    "01-counter/.notes/secret.md",
                    ".kata/ui-address",
                    "01-counter/README.md%00.md",
                    "01-counter")) {
                assertThat(served.get("file?path=" + path).body()).as(path).contains("is not one of the course");
            }
            assertThat(served.get("../secret.md").status()).isEqualTo(404);
        }
    }

    @Test
    void aWrongRequestIsExplainedAndItsTextStaysText() throws IOException {
        try (Served served = new Served(scratch.course())) {
            Served.Reply reply = served.get("step?id=%3Cscript%3E");

            assertThat(reply.status()).isEqualTo(400);
            assertThat(reply.body()).contains("&lt;script&gt;").doesNotContain("<script>");
            assertThat(reply.headers()).containsIgnoringCase("script-src 'self'");
            assertThat(served.post("experiment?tasks=many").body()).contains("--tasks", "many");
        }
    }

    @Test
    void theFirstPageComesBeforeAnyTestHasRunAndItsGuessIsCheckedLater() throws IOException {
        try (Served served = new Served(scratch.course())) {
            assertThat(served.get("").headers()).containsPattern("(?m)step\\?id=01.1$");

            scratch.solveFirst(2).edit(COUNTER, "first + second", "first - second");
            assertThat(served.get("").headers()).contains("step?id=01.2#guess");
            assertThat(served.post("current").body()).isEqualTo("step?id=01.1");

            scratch.solveFirst(2);
            assertThat(served.post("current").body()).isEqualTo("step?id=02.1");
            assertThat(served.get("").headers()).containsPattern("(?m)step\\?id=02.1$");
        }
    }

    @Test
    void aCompileErrorIsAnnouncedOnce() throws IOException {
        scratch.edit(COUNTER, "throw Gap.open(\"01.1\");", "return 5");
        try (Served served = new Served(scratch.course())) {
            assertThat(served.post("verdict?step=01.1").body())
                    .containsOnlyOnce("does not compile")
                    .contains("expected", "Counter.java:10");
        }
    }

    @Test
    void itComesBackAtTheSameAddressUnlessThatPortIsTaken() throws IOException {
        URI first;
        try (Served served = new Served(scratch.course())) {
            first = served.uri();
        }
        try (Served again = new Served(scratch.course());
                Served beside = new Served(scratch.course())) {
            assertThat(again.uri()).isEqualTo(first);
            assertThat(beside.uri().getPort()).isNotEqualTo(first.getPort());
            assertThat(scratch.kata("ui", "--no-open", "--port", "" + first.getPort())
                            .err())
                    .contains("Port " + first.getPort() + " cannot be used");
        }
    }

    @Test
    @Tag("slow")
    void anEditionShowsNoAnswerThatItWithholds() throws IOException {
        try (Served served = new Served(export("plain"))) {
            assertThat(served.get("puzzles").body()).contains("does not hold").doesNotContain("get-then-set");
            assertThat(served.get("race?puzzle=get-then-set").status()).isEqualTo(400);
            new ScratchCourse(folder.resolve("plain"))
                    .edit(COUNTER, "throw Gap.open(\"01.2\");", "return count.addAndGet(1);");
            assertThat(served.post("verdict?step=01.2").body())
                    .contains("01.2 passes")
                    .doesNotContain(ANSWER);
            assertThat(served.get("race?step=01.2").body())
                    .contains("addAndGet")
                    .doesNotContain(ANSWER);
        }
    }

    @Test
    @Tag("slow")
    void anEditionWithAnswersShowsThemOnceTheStepPasses() throws IOException {
        try (Served served = new Served(export("open", "--answers"))) {
            assertThat(served.get("puzzles").body()).doesNotContain("get-then-set");
            assertThat(served.get("race?puzzle=get-then-set").body()).contains("waits until your own passes");
            assertThat(served.post("steer?puzzle=get-then-set&schedule=0").status())
                    .isEqualTo(400);
            assertThat(served.get("file?path=.answers/src/main/java/dev/poolcraft/executor/Counter.java")
                            .status())
                    .isEqualTo(400);

            new ScratchCourse(folder.resolve("open"))
                    .edit(COUNTER, "throw Gap.open(\"01.2\");", "return count.addAndGet(1);");
            assertThat(served.post("verdict?step=01.2").body()).contains(ANSWER);
            assertThat(served.get("race?puzzle=get-then-set").body()).contains("count.set(next)");
        }
    }

    private Course export(String name, String... options) throws IOException {
        Files.writeString(scratch.root().resolve("pom.xml"), "<project/>");
        Path edition = folder.resolve(name);
        String[] command = {"export", edition.toString(), "--open", "1.2"};
        assertThat(scratch.kata(ArrayUtils.addAll(command, options)).exitCode()).isZero();
        return Course.at(edition);
    }
}
