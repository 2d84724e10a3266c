package dev.poolcraft.kata.work;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.poolcraft.kata.course.TextFiles;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.file.Path;

/**
 * Turns a learner's file into text and back without changing a byte, even if an editor saved a comment as Windows-1252
 * or GBK. Each byte that is not UTF-8 stands in the text as a lone low surrogate, which no UTF-8 decodes to. The
 * technique is Python's "surrogateescape".
 */
final class ExactText {
    private ExactText() {}

    static String read(Path file) {
        return decode(TextFiles.bytes(file));
    }

    static String decode(byte[] bytes) {
        CharsetDecoder decoder = UTF_8.newDecoder();
        ByteBuffer in = ByteBuffer.wrap(bytes);
        CharBuffer out = CharBuffer.allocate(bytes.length);
        while (decoder.decode(in, out, true).isError()) {
            out.put((char) (Character.MIN_LOW_SURROGATE + Byte.toUnsignedInt(in.get())));
        }
        return out.flip().toString();
    }

    static byte[] encode(String text) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        text.codePoints().forEach(point -> {
            int escaped = point - Character.MIN_LOW_SURROGATE;
            if (escaped >= 0 && escaped <= 0xFF) {
                bytes.write(escaped);
            } else {
                bytes.writeBytes(Character.toString(point).getBytes(UTF_8));
            }
        });
        return bytes.toByteArray();
    }
}
