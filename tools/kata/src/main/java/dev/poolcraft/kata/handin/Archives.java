package dev.poolcraft.kata.handin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.poolcraft.kata.course.UserError;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.archivers.zip.ZipMethod;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.io.input.ChecksumInputStream;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.apache.commons.lang3.StringUtils;

/** Lists the entries of zip and tar files. Its {@link UserError}s continue a sentence that starts with a file's name. */
final class Archives {
    private static final Pattern SUFFIX = Pattern.compile("(?i)(?<=.)\\.(zip|tgz|tar(\\.(gz|bz2|xz|zst))?|7z|rar)$");
    private static final Pattern ESCAPING = Pattern.compile("^/|^[A-Za-z]:|(^|/)\\.\\.(/|$)");

    /** What listing an entry costs, so that millions of empty ones use a limit up too. */
    private static final int BYTES_PER_ENTRY = 4096;

    private static final long MOST_PADDING = 1 << 20;

    /** The others need a library each. Windows uses the third for large files. */
    private static final Set<Integer> ZIP_METHODS = Stream.of(
                    ZipMethod.STORED, ZipMethod.DEFLATED, ZipMethod.ENHANCED_DEFLATED, ZipMethod.BZIP2)
            .map(ZipMethod::getCode)
            .collect(Collectors.toUnmodifiableSet());

    private Archives() {}

    static boolean isArchive(String name) {
        return SUFFIX.matcher(name).find();
    }

    static String withoutSuffix(String name) {
        return SUFFIX.matcher(name).replaceFirst("");
    }

    /** @param name the archive's own, whose suffix says what kind it is */
    static void list(String name, Path file, UnpackLimit limit, Consumer<Entry> onEntry) throws IOException {
        String suffix = name.substring(withoutSuffix(name).length()).toLowerCase(Locale.ROOT);
        if (suffix.equals(".zip")) {
            listZip(file, limit, onEntry);
            return;
        }
        try (InputStream in = new BufferedInputStream(Files.newInputStream(file));
                InputStream unpacked = decompress(suffix, in);
                TarArchiveInputStream tar = new TarArchiveInputStream(unpacked, UTF_8.name())) {
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                // A tar has no index, so even an entry that is skipped is unpacked.
                limit.charge(BYTES_PER_ENTRY);
                limit.charge(entry.getRealSize());
                onEntry.accept(new Entry(
                        pathOf(entry.getName()),
                        entry.isDirectory(),
                        entry.isSymbolicLink() || entry.isLink(),
                        entry.getRealSize(),
                        () -> CloseShieldInputStream.wrap(tar)));
            }
            // The checksum comes after the padding at the end, and is checked only when it is reached.
            IOUtils.skip(unpacked, MOST_PADDING);
        }
    }

    private static InputStream decompress(String suffix, InputStream in) throws IOException {
        return switch (suffix) {
            case ".tar" -> in;
            case ".tgz", ".tar.gz" -> new GZIPInputStream(in);
            case ".tar.bz2" -> new BZip2CompressorInputStream(in, true);
            default -> throw new UserError("is a " + suffix + " file, which cannot be opened. Ask for a .zip");
        };
    }

    private static void listZip(Path file, UnpackLimit limit, Consumer<Entry> onEntry) throws IOException {
        try (ZipFile zip = ZipFile.builder().setPath(file).get()) {
            for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
                limit.charge(BYTES_PER_ENTRY);
                onEntry.accept(new Entry(
                        pathOf(nameOf(entry)),
                        entry.isDirectory(),
                        entry.isUnixSymlink(),
                        entry.getSize(),
                        () -> open(zip, entry, limit)));
            }
        }
    }

    private static InputStream open(ZipFile zip, ZipArchiveEntry entry, UnpackLimit limit) throws IOException {
        if (entry.getGeneralPurposeBit().usesEncryption()) {
            throw new UserError("is protected by a password. Ask for a zip without one");
        }
        if (!ZIP_METHODS.contains(entry.getMethod())) {
            ZipMethod known = ZipMethod.getMethodByCode(entry.getMethod());
            throw new UserError(
                    "uses compression method " + entry.getMethod() + (known == null ? "" : " (" + known + ")")
                            + ", which cannot be unpacked. Ask for an ordinary zip");
        }
        limit.charge(entry.getSize());
        // A zip can lie about a size. Reading stops at what it claims, and the checksum then shows the lie.
        return ChecksumInputStream.builder()
                .setInputStream(BoundedInputStream.builder()
                        .setInputStream(zip.getInputStream(entry))
                        .setMaxCount(entry.getSize())
                        .get())
                .setChecksum(new CRC32())
                .setExpectedChecksumValue(entry.getCrc())
                .setCountThreshold(-1)
                .get();
    }

    /** The format says that a name which is not marked as UTF-8 is in code page 437, but macOS omits the mark. */
    private static String nameOf(ZipArchiveEntry entry) {
        byte[] raw = entry.getRawName();
        boolean isUnicode = entry.getNameSource() != ZipArchiveEntry.NameSource.NAME
                || Arrays.equals(new String(raw, UTF_8).getBytes(UTF_8), raw);
        return isUnicode ? entry.getName() : new String(raw, Charset.forName("IBM437"));
    }

    private static List<String> pathOf(String name) {
        String path = FilenameUtils.separatorsToUnix(name);
        if (ESCAPING.matcher(path).find()) {
            throw new UserError("has an entry outside its own folder: " + path);
        }
        return Arrays.stream(StringUtils.split(path, '/'))
                .filter(part -> !part.equals("."))
                .toList();
    }
}
