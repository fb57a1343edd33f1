package dev.headrace.formats.text;

import java.io.Reader;
import java.nio.CharBuffer;

/** Gives a long-lived parser records, one at a time, each with a line feed after it and then the end. */
public final class RecordFeed extends Reader {
    private char[] chars = {};
    private int next;
    private int left;
    private long offered;

    /** Its array must stay as it is while the parser reads. */
    public void load(CharBuffer record) {
        chars = record.array();
        next = record.position();
        // What the parser did not ask for is dropped.
        offered += record.remaining() + 1 - left;
        left = record.remaining() + 1;
    }

    /** The characters of all records so far, with their line feeds. */
    public long offered() {
        return offered;
    }

    @Override
    public int read(char[] target, int offset, int room) {
        if (left == 0) {
            return -1;
        }
        int count = Math.min(left, room);
        left -= count;
        System.arraycopy(chars, next, target, offset, left == 0 ? count - 1 : count);
        next += count;
        if (left == 0) {
            target[offset + count - 1] = '\n';
        }
        return count;
    }

    @Override
    public void close() {}
}
