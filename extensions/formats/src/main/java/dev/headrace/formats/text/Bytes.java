package dev.headrace.formats.text;

import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Searches and counts in text that is not decoded. It reads whole words, so up to 15 bytes beyond a range. */
final class Bytes {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long ONES = 0x0101010101010101L;
    private static final long HIGH_BITS = ONES << 7;

    private Bytes() {}

    /** The first index of any of three ASCII characters, or {@code to}. */
    static int indexOf(byte[] bytes, int from, int to, char a, char b, char c) {
        long as = a * ONES;
        long bs = b * ONES;
        long cs = c * ONES;
        // Two words at a time, so that most short searches end without a branch that is hard to predict.
        for (int index = from; index < to; index += 2 * Long.BYTES) {
            long first = matches((long) WORDS.get(bytes, index), as, bs, cs);
            long second = matches((long) WORDS.get(bytes, index + Long.BYTES), as, bs, cs);
            if ((first | second) != 0) {
                int bits = Long.numberOfTrailingZeros(first);
                bits += Long.numberOfTrailingZeros(second) & -(bits >>> 6);
                return Math.min(to, index + (bits >>> 3));
            }
        }
        return to;
    }

    /** A byte that equals one of the three becomes zero, and borrows its highest bit. Only the first is certain. */
    private static long matches(long word, long as, long bs, long cs) {
        return (((word ^ as) - ONES) | ((word ^ bs) - ONES) | ((word ^ cs) - ONES)) & ~word & HIGH_BITS;
    }

    /** The Java characters of at most 8 bytes of UTF-8. */
    static int countChars(byte[] bytes, int from, int length) {
        long word = (long) WORDS.get(bytes, from);
        return length + surplusChars(word, word & HIGH_BITS & ~(-1L << (4 * length) << (4 * length)));
    }

    static void countCharsBeforeWords(byte[] bytes, int from, int words, int[] counts) {
        int count = 0;
        for (int i = 0; i < words; i++) {
            long word = (long) WORDS.get(bytes, from + i * Long.BYTES);
            count += Long.BYTES + surplusChars(word, word & HIGH_BITS);
            counts[i + 1] = count;
        }
    }

    /** A byte that goes on with a character is none, and the first of four makes two. */
    private static int surplusChars(long word, long highBits) {
        long firsts = highBits & (word << 1);
        return Long.bitCount(firsts & (word << 2) & (word << 3)) - Long.bitCount(highBits ^ firsts);
    }

    static int countLineEnds(byte[] bytes, int from, int to, byte before) {
        int count = 0;
        for (int i = from; i < to; i++) {
            count += bytes[i] == '\r' || (bytes[i] == '\n' && (i == from ? before : bytes[i - 1]) != '\r') ? 1 : 0;
        }
        return count;
    }

    static long countLineEnds(InputStream bytes, long length) throws IOException {
        long count = 0;
        byte[] chunk = new byte[1 << 16];
        for (long done = 0; done < length; done += chunk.length) {
            byte before = chunk[chunk.length - 1];
            int read = bytes.readNBytes(chunk, 0, (int) Math.min(chunk.length, length - done));
            count += countLineEnds(chunk, 0, read, before);
        }
        return count;
    }
}
