package dev.headrace.formats.text;

import java.io.Closeable;
import java.io.IOException;
import java.nio.CharBuffer;
import org.jspecify.annotations.Nullable;

/** Gives a window the bytes in which records are cut, and the characters of a record. A place's offset counts those bytes. */
interface Decoding extends Closeable {
    /** Goes on from a place's offset, which lies beyond what has been read. */
    void jumpTo(long offset) throws IOException;

    /** The window has moved {@code count} bytes from {@code from} to the start of {@code bytes}, which may be new. */
    void moved(byte[] bytes, int from, int count);

    /** Adds at least one byte to the window, given room for two, or answers -1 at the end. */
    int read(int at, int room) throws IOException;

    /** How the window shows a character. To be asked before the first read. */
    byte[] bytesOf(char wanted);

    /** At least how many characters these bytes are. */
    int countChars(int from, int to);

    /** Those of a record, valid until the next call, or null if its bytes are not valid. The window holds {@code end} bytes. */
    @Nullable
    CharBuffer decode(int from, int to, int end);

    /** A record as the input has it. {@code offset} is that of {@code from}, and rises from call to call. */
    byte[] stored(int from, int to, long offset) throws IOException;
}
