package dev.poolcraft.kata.compile;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import org.apache.commons.codec.digest.DigestUtils;

/** Builds a cache key from content. */
public final class Fingerprint {
    private static final int KEY_BYTES = 16;

    private final MessageDigest digest = DigestUtils.getSha256Digest();

    public Fingerprint add(String text) {
        // Without the length, "ab", "c" and "a", "bc" would share a key.
        digest.update((text.length() + ":" + text).getBytes(UTF_8));
        return this;
    }

    public Fingerprint add(List<JavaSource> sources) {
        sources.forEach(source -> add(source.path()).add(source.text()));
        return this;
    }

    /** The key, which is fit for a file name. Call it once. */
    public String finish() {
        return HexFormat.of().formatHex(digest.digest(), 0, KEY_BYTES);
    }
}
