package dev.headrace.datastream.spi.backend.format;

import dev.headrace.datastream.spi.state.Layouts;
import dev.headrace.memory.DataInputDeserializer;
import dev.headrace.memory.DataInputView;
import dev.headrace.memory.MalformedDataException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/** Steps through what an {@link EntryWriter} wrote. The views are valid until the next step. */
public final class EntryReader {
    private static final int LONGEST_VARINT = 5;
    private static final int FIRST_BUFFER = 32 * 1024;
    private static final int LARGEST_ARRAY = Integer.MAX_VALUE - 8;

    private final boolean timed;
    private final DataInputDeserializer head = new DataInputDeserializer();
    private final DataInputDeserializer key = new DataInputDeserializer();
    private final DataInputDeserializer value = new DataInputDeserializer();
    private InputStream source = InputStream.nullInputStream();
    private byte[] buffer = new byte[0];
    private int start;
    private int end;
    // How many bytes from the start belong to the entry so far.
    private int taken;
    private long time;

    public EntryReader(boolean timed) {
        this.timed = timed;
    }

    public void open(InputStream group) {
        source = group;
        start = 0;
        end = 0;
        taken = 0;
    }

    /** There must be another entry. */
    public void next() throws IOException {
        start += taken;
        taken = 0;
        time = timed ? head(Long.BYTES).readLong() : 0;
        taken = timed ? Long.BYTES : 0;
        int keyLength = takeField();
        int keyEnd = taken;
        int valueLength = takeField();
        key.setBuffer(buffer, start + keyEnd - keyLength, keyLength);
        value.setBuffer(buffer, start + taken - valueLength, valueLength);
    }

    private int takeField() throws IOException {
        int length = head(LONGEST_VARINT).readVarInt();
        long through = head.getPosition() - start + Integer.toUnsignedLong(length);
        if (through > end - start && !fill(through)) {
            throw new MalformedDataException("The data is truncated or corrupt: an entry of keyed state is cut short.");
        }
        taken = (int) through;
        return length;
    }

    /** A view on what follows the taken bytes: at least as many as are wanted, unless the group ends first. */
    private DataInputView head(int wanted) throws IOException {
        if (wanted > end - start - taken) {
            fill((long) taken + wanted);
        }
        head.setBuffer(buffer, start + taken, end - start - taken);
        return head;
    }

    /** The buffer grows only as bytes arrive, so a length that is not true costs no memory. */
    private boolean fill(long length) throws IOException {
        System.arraycopy(buffer, start, buffer, 0, end - start);
        end -= start;
        start = 0;
        while (end < length && end < LARGEST_ARRAY) {
            if (end == buffer.length) {
                buffer = Arrays.copyOf(buffer, (int) Math.min(LARGEST_ARRAY, Math.max(FIRST_BUFFER, 2L * end)));
            }
            int count = source.read(buffer, end, buffer.length - end);
            if (count < 0) {
                break;
            }
            end += count;
        }
        return end >= length;
    }

    /** Throws if the group has more than the entries that were read. */
    public void requireEnd() throws IOException {
        Layouts.requireEnd(head(1));
    }

    /** Zero unless the entry is a timeline's. */
    public long time() {
        return time;
    }

    public DataInputView key() {
        return key;
    }

    public DataInputView value() {
        return value;
    }
}
