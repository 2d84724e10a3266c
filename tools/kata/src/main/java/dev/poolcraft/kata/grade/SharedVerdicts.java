package dev.poolcraft.kata.grade;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.poolcraft.kata.compile.ContentCache;
import dev.poolcraft.kata.compile.Fingerprint;
import dev.poolcraft.kata.course.TextFiles;
import dev.poolcraft.kata.engine.Check;
import dev.poolcraft.kata.source.SourceFile;
import dev.poolcraft.kata.verdict.Failure;
import dev.poolcraft.kata.verdict.Json;
import dev.poolcraft.kata.verdict.Verdict;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.function.Supplier;

/**
 * Lets learners who hand in the very same kata, as all do for one that they have not begun, share a run of its tests.
 *
 * <p>Only passes and unwritten steps are shared. Any other failure might come from what an earlier kata of the same
 * submission did to the JVM, and must not cost another learner a mark.
 */
final class SharedVerdicts {
    private final ContentCache cache;

    /** The verdicts are kept on disk, so that memory does not grow with the cohort. */
    SharedVerdicts(Path folder) {
        this.cache = new ContentCache(folder);
    }

    Verdict of(List<SourceFile> kata, Check check, Supplier<Verdict> run) {
        Fingerprint key = new Fingerprint().add(check.testClass());
        kata.forEach(file -> key.add(file.path()).add(file.text().replace("\r\n", "\n")));
        Path entry = cache.entry(key);
        if (Files.exists(entry)) {
            return Json.GSON.fromJson(TextFiles.read(entry), Verdict.class);
        }
        Verdict verdict = run.get();
        Failure failure = verdict.failure();
        if (failure == null || failure.kind() == Failure.Kind.OPEN_GAP) {
            try {
                // Moved into place when whole, because another job may look at any moment.
                Path draft = Files.createTempFile(entry.getParent(), "draft", "");
                Files.move(
                        Files.write(draft, Json.GSON.toJson(verdict).getBytes(UTF_8)),
                        entry,
                        StandardCopyOption.ATOMIC_MOVE);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return verdict;
    }
}
