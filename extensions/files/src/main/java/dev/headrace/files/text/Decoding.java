package dev.headrace.files.text;

import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;

/**
 * The characters of a range of a file's bytes. A byte that is not valid becomes a stand-in, a lone low surrogate that
 * holds its value. No decoder yields one, so the record around it can be told, refused and given back as it was.
 */
final class Decoding implements Closeable {
    static final int CHUNK = 1 << 15;
    private static final char STAND_IN = 0xDC00;

    private final TextFile file;
    private final CharsetDecoder decoder;
    private final InputStream input;
    private final ByteBuffer bytes = ByteBuffer.allocate(CHUNK).flip();
    private long bytesRead;
    private long end;
    private boolean hasStandIns;

    Decoding(TextFile file, long start, long end) throws IOException {
        this.file = file;
        this.end = end;
        decoder = file.charset().newDecoder();
        bytesRead = start;
        input = file.open(start);
    }

    /** Adds at least one character, given room for a chunk, or answers false at the end. */
    boolean decodeInto(CharBuffer target) throws IOException {
        int before = target.position();
        do {
            readMore();
            CoderResult result = decoder.decode(bytes, target, bytesRead >= end);
            while (result.isError() && target.remaining() >= result.length()) {
                for (int i = 0; i < result.length(); i++) {
                    target.put((char) (STAND_IN | (bytes.get() & 0xFF)));
                }
                hasStandIns = true;
                result = decoder.decode(bytes, target, bytesRead >= end);
            }
        } while (target.position() == before && bytesRead < end);
        return target.position() > before;
    }

    private void readMore() throws IOException {
        if (bytesRead >= end) {
            return;
        }
        bytes.compact();
        try {
            int count = input.read(bytes.array(), bytes.position(), (int) Math.min(bytes.remaining(), end - bytesRead));
            end = count < 0 ? bytesRead : end;
            bytesRead += Math.max(0, count);
            bytes.position(bytes.position() + Math.max(0, count)).flip();
        } catch (IOException e) {
            throw file.unreadable(e);
        }
    }

    /** The offset of the first byte that is not decoded yet. */
    long offset() {
        return bytesRead - bytes.remaining();
    }

    /** As {@link #offset}, but in the file as it is stored. Not for a pipe. */
    long storedOffset() throws IOException {
        return input instanceof TextFile.Decompressed compressed ? compressed.storedOffset() : offset();
    }

    boolean hasStandIns() {
        return hasStandIns;
    }

    /** The index of the first stand-in, or {@code to}. */
    int firstStandIn(char[] chars, int from, int to) {
        for (int i = from; hasStandIns && i < to; i++) {
            if (Character.isLowSurrogate(chars[i]) && (i == from || !Character.isHighSurrogate(chars[i - 1]))) {
                return i;
            }
        }
        return to;
    }

    byte[] bytesOf(char[] chars, int from, int to) {
        ByteArrayOutputStream original = new ByteArrayOutputStream();
        for (int start = from; start < to; ) {
            int stop = firstStandIn(chars, start, to);
            original.writeBytes(new String(chars, start, stop - start).getBytes(file.charset()));
            if (stop < to) {
                original.write(chars[stop]);
            }
            start = stop + 1;
        }
        return original.toByteArray();
    }

    @Override
    public void close() throws IOException {
        input.close();
    }
}
