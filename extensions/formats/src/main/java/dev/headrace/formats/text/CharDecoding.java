package dev.headrace.formats.text;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * For charsets whose own bytes cannot be cut, such as UTF-16 and Shift JIS. They are decoded first, strictly, and the window
 * gets one byte for each character, and for each byte that is not valid.
 */
final class CharDecoding implements Decoding {
    private static final byte INVALID = -1;
    private static final byte NOT_ASCII = -2;
    private static final int CHUNK = 1 << 15;

    private final Input input;
    private final Charset charset;
    private final InputStream stream;
    private final CharsetDecoder decoder;
    private final ByteBuffer undecoded = ByteBuffer.allocate(CHUNK).flip();
    private boolean exhausted;
    private long position;
    private byte[] bytes = {};
    private CharBuffer chars = CharBuffer.allocate(CHUNK);
    // The characters beyond ASCII that a format looks for, each of which has a byte of its own.
    private String sought = "";
    private boolean anyInvalid;
    // Follows behind, and finds the stored bytes of bad records.
    private @Nullable CharDecoding follower;

    CharDecoding(Input input, Charset charset) throws IOException {
        this.input = input;
        this.charset = charset;
        decoder = charset.newDecoder();
        stream = input.open(0);
    }

    @Override
    public void moved(byte[] window, int from, int count) {
        CharBuffer moved = chars.capacity() < window.length ? CharBuffer.allocate(window.length) : chars;
        System.arraycopy(chars.array(), from, moved.array(), 0, count);
        chars = moved;
        bytes = window;
    }

    @Override
    public int read(int at, int room) throws IOException {
        int invalid = decodeInto(chars.limit(at + room).position(at), OutputStream.nullOutputStream());
        char[] decoded = chars.array();
        int end = chars.position();
        for (int i = at; i < end; i++) {
            bytes[i] = decoded[i] < 0x80 ? (byte) decoded[i] : byteOf(decoded[i]);
        }
        Arrays.fill(bytes, end, end + invalid, INVALID);
        Arrays.fill(decoded, end, end + invalid, '\uFFFD');
        anyInvalid |= invalid > 0;
        return end + invalid > at ? end + invalid - at : -1;
    }

    private byte byteOf(char notAscii) {
        return (byte) (NOT_ASCII - 1 - sought.indexOf(notAscii));
    }

    /** Decodes some characters, or else answers how many invalid bytes it has passed. At the end it does neither. */
    private int decodeInto(CharBuffer target, OutputStream passed) throws IOException {
        int start = target.position();
        while (true) {
            int before = undecoded.position();
            CoderResult result = decoder.decode(undecoded, target, exhausted);
            int count = target.position() - start;
            int invalid = count == 0 && result.isError() ? result.length() : 0;
            undecoded.position(undecoded.position() + invalid);
            passed.write(undecoded.array(), before, undecoded.position() - before);
            if (count > 0 || !result.isUnderflow() || exhausted) {
                position += count + invalid;
                return invalid;
            }
            int read = stream.read(undecoded.compact().array(), undecoded.position(), undecoded.remaining());
            exhausted = read < 0;
            undecoded.position(undecoded.position() + Math.max(0, read)).flip();
        }
    }

    @Override
    public void jumpTo(long offset) throws IOException {
        moveTo(offset, OutputStream.nullOutputStream());
    }

    private void moveTo(long offset, OutputStream passed) throws IOException {
        for (long before = -1; position < offset && position > before; ) {
            before = position;
            decodeInto(chars.clear().limit((int) Math.min(CHUNK, offset - position)), passed);
        }
    }

    @Override
    public byte[] bytesOf(char wanted) {
        sought += wanted < 0x80 ? "" : wanted;
        return new byte[] {wanted < 0x80 ? (byte) wanted : byteOf(wanted)};
    }

    @Override
    public int countChars(int from, int to) {
        return to - from;
    }

    @Override
    public @Nullable CharBuffer decode(int from, int to, int end) {
        for (int i = from; anyInvalid && i < to; i++) {
            if (bytes[i] == INVALID) {
                return null;
            }
        }
        return chars.limit(to).position(from);
    }

    /** What has left a pipe is gone, so there the record's characters stand in. */
    @Override
    public byte[] stored(int from, int to, long offset) throws IOException {
        if (!input.isRepeatable()) {
            return new String(chars.array(), from, to - from).getBytes(charset);
        }
        if (follower == null) {
            follower = new CharDecoding(input, charset);
        }
        ByteArrayOutputStream record = new ByteArrayOutputStream();
        follower.jumpTo(offset);
        follower.moveTo(offset + to - from, record);
        return record.toByteArray();
    }

    @Override
    public void close() throws IOException {
        try (stream) {
            if (follower != null) {
                follower.close();
            }
        }
    }
}
