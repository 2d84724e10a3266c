package dev.poolcraft.kata.testrun;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import org.jspecify.annotations.Nullable;

/** Stands in for {@code System.out} and {@code System.err}. It keeps the start of what one test prints. */
final class CapturedOutput extends OutputStream {
    static final int FLOOD_MEGABYTES = 16;
    private static final int KEPT_BYTES = 2000;

    private final ByteArrayOutputStream kept = new ByteArrayOutputStream();
    private long written;
    private @Nullable Throwable flood;

    void install() {
        PrintStream stream = new PrintStream(this, true, UTF_8);
        System.setOut(stream);
        System.setErr(stream);
    }

    @Override
    public void write(int oneByte) {
        write(new byte[] {(byte) oneByte}, 0, 1);
    }

    @Override
    public synchronized void write(byte[] bytes, int offset, int length) {
        kept.write(bytes, offset, Math.min(length, KEPT_BYTES - kept.size()));
        written += length;
        if (flood == null && written > FLOOD_MEGABYTES << 20) {
            flood = new Throwable();
        }
    }

    synchronized void clear() {
        kept.reset();
        written = 0;
    }

    /** Its stack trace is that of the call that printed too much, if there was one. */
    synchronized @Nullable Throwable flood() {
        return flood;
    }

    synchronized String text() {
        return kept.toString(UTF_8) + (written > kept.size() ? "..." : "");
    }
}
