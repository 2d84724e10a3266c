import dev.poolcraft.ThreadPool;
import dev.poolcraft.policy.CallerRunsPolicy;
import dev.poolcraft.queue.ArrayQueue;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/** Hashes every file of a folder tree on the public pool, then on one thread, and compares the two. */
final class HashFiles {
    private static final int QUEUE_CAPACITY = 64;
    private static final String UNREADABLE = "unreadable";

    public static void main(String[] arguments) throws Exception {
        List<Path> files = filesUnder(Path.of(arguments[0]));
        System.out.println("Hashing " + files.size() + " files under " + arguments[0]);

        int threads = Math.max(2, Runtime.getRuntime().availableProcessors());
        ThreadPool pool = new ThreadPool(
                threads, threads, 0, TimeUnit.SECONDS, new ArrayQueue<>(QUEUE_CAPACITY), new CallerRunsPolicy());
        List<Future<String>> hashes = new ArrayList<>();
        try (pool) {
            files.forEach(file -> hashes.add(pool.submit(() -> sha256(file))));
        }
        System.out.println("The pool's " + pool.getLargestPoolSize() + " workers hashed " + pool.getCompletedTaskCount()
                + " of them. The caller took over whenever the queue was full.");

        int differing = 0;
        for (int i = 0; i < files.size(); i++) {
            String expected = sha256(files.get(i));
            if (!hashes.get(i).isDone() || !hashes.get(i).get().equals(expected)) {
                System.out.println("Lost, or not the same on one thread: " + files.get(i));
                differing++;
            } else if (expected.equals(UNREADABLE)) {
                System.out.println("Could not read " + files.get(i));
            }
        }
        System.out.println(differing == 0 ? "Every hash equals that of a single-threaded run." : differing + " differ.");
        System.exit(differing == 0 ? 0 : 1);
    }

    private static List<Path> filesUnder(Path folder) throws IOException {
        List<Path> files = new ArrayList<>();
        Files.walkFileTree(folder, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                if (attributes.isRegularFile()) {
                    files.add(file);
                }
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException e) {
                System.out.println("Could not read " + file);
                return FileVisitResult.CONTINUE;
            }
        });
        return files;
    }

    private static String sha256(Path file) throws NoSuchAlgorithmException {
        MessageDigest digest = MessageDigest.getInstance("SHA-256");
        try (InputStream in = new DigestInputStream(Files.newInputStream(file), digest)) {
            in.transferTo(OutputStream.nullOutputStream());
            return HexFormat.of().formatHex(digest.digest());
        } catch (IOException e) {
            return UNREADABLE;
        }
    }
}
