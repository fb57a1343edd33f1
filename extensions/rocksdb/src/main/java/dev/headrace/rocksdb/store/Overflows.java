package dev.headrace.rocksdb.store;

import dev.headrace.memory.DataInputDeserializer;
import dev.headrace.memory.DataOutputSerializer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Turns cells into bytes and back, and lets the codec that is at work say and ask where its value has an {@link
 * Overflow}. Thereby it learns which ranges no value refers to any more.
 */
public final class Overflows {
    private static final int LARGEST_KEPT_BUFFER = 1 << 20;

    private final DataInputDeserializer in = new DataInputDeserializer();
    private DataOutputSerializer out = new DataOutputSerializer(256);
    private final Runnable onDoubt;
    // The references to a range, less the one that it should have. A value may move, so this can be positive for a
    // time.
    private final Map<Long, Integer> doubtful = new HashMap<>();
    private final List<Overflow> written = new ArrayList<>();
    private List<Overflow> reading = List.of();
    private int nextRead;
    private boolean measuring;

    Overflows(Runnable onDoubt) {
        this.onDoubt = onDoubt;
    }

    /** Whether the bytes being written are only counted, so that nothing may go to the disk. */
    public boolean isMeasuring() {
        return measuring;
    }

    /** Says that a range belongs where the codec is writing. */
    public void writeHere(long range, long entries, int elements) {
        written.add(new Overflow(out.length(), range, entries, elements));
    }

    /** The range that belongs where the codec is reading, if any. */
    public @Nullable Overflow readHere() {
        boolean here = nextRead < reading.size() && reading.get(nextRead).offset() == in.getPosition();
        return here ? reading.get(nextRead++) : null;
    }

    /** Gives the cell its value, and returns the number of bytes that it took. */
    int decode(Cell cell, byte[] bytes) throws IOException {
        StoredValue stored = StoredValue.of(bytes);
        reading = stored.overflows();
        nextRead = 0;
        in.setBuffer(bytes, 0, stored.length());
        cell.value = cell.codec.read(in);
        cell.stored = stored.overflows();
        return stored.length();
    }

    int measure(Cell cell, Object value) throws IOException {
        write(cell, value, true);
        return out.length();
    }

    /** The bytes to store, or null to delete. From now on the cell counts as stored in that way. */
    byte @Nullable [] encode(Cell cell) throws IOException {
        count(cell.stored, -1);
        if (cell.value == null) {
            cell.stored = null;
            return null;
        }
        write(cell, cell.value, false);
        StoredValue.writeEnding(written, out);
        cell.stored = written.isEmpty() ? List.of() : List.copyOf(written);
        count(cell.stored, 1);
        return out.getCopyOfBuffer();
    }

    private void write(Cell cell, Object value, boolean onlyMeasuring) throws IOException {
        if (out.length() > LARGEST_KEPT_BUFFER) {
            out = new DataOutputSerializer(256);
        }
        out.clear();
        written.clear();
        measuring = onlyMeasuring;
        cell.codec.write(value, out);
    }

    private void count(@Nullable List<Overflow> overflows, int change) {
        for (int i = 0; overflows != null && i < overflows.size(); i++) {
            count(overflows.get(i).range(), change);
        }
    }

    void count(long range, int change) {
        doubtful.merge(range, change, (sofar, more) -> sofar + more == 0 ? null : sofar + more);
        onDoubt.run();
    }

    boolean hasDoubts() {
        return !doubtful.isEmpty();
    }

    /** Every change must have been written back, and no value may be in use. */
    void deleteUnreferenced(Disk disk) {
        doubtful.forEach((range, surplus) -> {
            if (surplus < 0) {
                disk.deleteRange(range);
            }
        });
        doubtful.values().removeIf(surplus -> surplus < 0);
    }
}
