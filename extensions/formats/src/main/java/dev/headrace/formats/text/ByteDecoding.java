package dev.headrace.formats.text;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * For UTF-8 and single-byte charsets, whose own bytes are cut. One strict call decodes a record together with those behind
 * it, which is a third faster than a call for each. It stops at a bad byte, so that spoils only its own record.
 */
final class ByteDecoding implements Decoding {
    private final Input input;
    private final CharsetDecoder decoder;
    private final boolean utf8;
    private InputStream stream;
    private byte[] bytes = {};
    private CharBuffer chars = CharBuffer.allocate(0);
    private int decodedEnd;
    private boolean oneCharPerByte;
    private int decodedStart;
    // The characters before each word of the decoded bytes, unless there is one for each byte.
    private int[] charsBefore = {};

    ByteDecoding(Input input, Charset charset) throws IOException {
        this.input = input;
        decoder = charset.newDecoder();
        utf8 = charset.equals(StandardCharsets.UTF_8);
        stream = input.open(0);
    }

    @Override
    public void jumpTo(long offset) throws IOException {
        stream.close();
        stream = input.open(offset);
    }

    @Override
    public void moved(byte[] window, int from, int count) {
        bytes = window;
        decodedEnd = -1;
    }

    @Override
    public int read(int at, int room) throws IOException {
        return stream.read(bytes, at, room);
    }

    @Override
    public byte[] bytesOf(char wanted) {
        Charset charset = decoder.charset();
        return charset.newEncoder().canEncode(wanted) ? String.valueOf(wanted).getBytes(charset) : new byte[0];
    }

    @Override
    public int countChars(int from, int to) {
        int count = 0;
        for (int index = from; utf8 && index < to; index += Long.BYTES) {
            count += Bytes.countChars(bytes, index, Math.min(Long.BYTES, to - index));
        }
        // Bytes that are not valid may count for nothing.
        return utf8 ? Math.max((to - from) / 3, count) : to - from;
    }

    @Override
    public @Nullable CharBuffer decode(int from, int to, int end) {
        if (to > decodedEnd) {
            decodeFrom(from, end);
            if (to > decodedEnd) {
                return null;
            }
        }
        int start = charIndexOf(from);
        return chars.limit(charIndexOf(to)).position(start);
    }

    private int charIndexOf(int index) {
        int before = index - decodedStart;
        int inWord = before & (Long.BYTES - 1);
        return oneCharPerByte ? before : charsBefore[before >>> 3] + Bytes.countChars(bytes, index - inWord, inWord);
    }

    private void decodeFrom(int from, int end) {
        if (chars.capacity() < bytes.length) {
            chars = CharBuffer.allocate(bytes.length);
            charsBefore = new int[bytes.length / Long.BYTES];
        }
        ByteBuffer rest = ByteBuffer.wrap(bytes, from, end - from);
        decoder.decode(rest, chars.clear(), false);
        decodedEnd = rest.position();
        oneCharPerByte = chars.position() == decodedEnd - from;
        decodedStart = from;
        if (!oneCharPerByte) {
            Bytes.countCharsBeforeWords(bytes, from, (decodedEnd - from) / Long.BYTES, charsBefore);
        }
    }

    @Override
    public byte[] stored(int from, int to, long offset) {
        return Arrays.copyOfRange(bytes, from, to);
    }

    @Override
    public void close() throws IOException {
        stream.close();
    }
}
