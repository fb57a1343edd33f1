package dev.headrace.memory;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;

/**
 * Moves strings to and from little-endian code units through an array that it keeps. A charset would replace unpaired
 * surrogates.
 *
 * <p><b>Thread:</b> one at a time.
 */
final class Utf16 {
    /** Up to this length, a loop beats setting up a bulk copy. */
    private static final int LONGEST_LOOP = 32;

    private static final int LONGEST_KEPT = 1 << 12;
    private static final char[] NOTHING = new char[0];

    private char[] kept = NOTHING;

    void put(String text, byte[] bytes, int start) {
        int length = text.length();
        if (length <= LONGEST_LOOP) {
            for (int i = 0; i < length; i++) {
                LittleEndian.putChar(bytes, start + 2 * i, text.charAt(i));
            }
        } else {
            char[] chars = roomFor(length);
            text.getChars(0, length, chars, 0);
            window(bytes, start, length).put(chars, 0, length);
        }
    }

    String get(byte[] bytes, int start, int length) {
        char[] chars = roomFor(length);
        if (length <= LONGEST_LOOP) {
            for (int i = 0; i < length; i++) {
                chars[i] = LittleEndian.getChar(bytes, start + 2 * i);
            }
        } else {
            window(bytes, start, length).get(chars, 0, length);
        }
        return new String(chars, 0, length);
    }

    private char[] roomFor(int length) {
        if (length <= kept.length) {
            return kept;
        }
        char[] chars = new char[length];
        if (length <= LONGEST_KEPT) {
            kept = chars;
        }
        return chars;
    }

    private static CharBuffer window(byte[] bytes, int start, int length) {
        return ByteBuffer.wrap(bytes, start, 2 * length)
                .order(ByteOrder.LITTLE_ENDIAN)
                .asCharBuffer();
    }
}
