package dev.headrace.files.text;

import java.io.Reader;

/** Gives a long-lived parser the window's records, one at a time, each with a line feed after it and then the end. */
public final class RecordFeed extends Reader {
    private final TextWindow text;
    private int next;
    private int left;

    public RecordFeed(TextWindow text) {
        this.text = text;
    }

    /** Offers the record that the window took last. */
    public void load() {
        next = text.recordStart();
        left = text.recordEnd() - next + 1;
    }

    @Override
    public int read(char[] target, int offset, int room) {
        if (left == 0) {
            return -1;
        }
        int count = Math.min(left, room);
        left -= count;
        System.arraycopy(text.chars(), next, target, offset, left == 0 ? count - 1 : count);
        next += count;
        if (left == 0) {
            target[offset + count - 1] = '\n';
        }
        return count;
    }

    @Override
    public void close() {}
}
