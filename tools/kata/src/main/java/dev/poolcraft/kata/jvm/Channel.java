package dev.poolcraft.kata.jvm;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Messages between the runner and a child JVM, over that JVM's standard streams: a length, then JSON. A null from the
 * runner cancels its latest request.
 */
final class Channel {
    /** The first four bytes of any stray text, read as a length, come to more than this. */
    private static final int LARGEST_MESSAGE = 1 << 27;

    private static final Gson GSON = new Gson();

    private final DataInputStream in;
    private final DataOutputStream out;

    Channel(InputStream in, OutputStream out) {
        this.in = new DataInputStream(in);
        this.out = new DataOutputStream(new BufferedOutputStream(out));
    }

    synchronized void send(@Nullable Object message) throws IOException {
        byte[] json = GSON.toJson(message).getBytes(UTF_8);
        out.writeInt(json.length);
        out.write(json);
        out.flush();
    }

    /** @throws IOException if the other side has gone, or something else wrote to its stream */
    <T> @Nullable T receive(Class<T> type) throws IOException {
        int length = in.readInt();
        if (length <= 0 || length > LARGEST_MESSAGE) {
            throw new IOException("Not the length of a message: " + length);
        }
        try {
            return GSON.fromJson(new String(in.readNBytes(length), UTF_8), type);
        } catch (JsonParseException e) {
            throw new IOException(e);
        }
    }
}
