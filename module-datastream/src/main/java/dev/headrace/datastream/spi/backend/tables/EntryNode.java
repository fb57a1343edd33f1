package dev.headrace.datastream.spi.backend.tables;

import dev.headrace.datastream.spi.state.Layouts;
import dev.headrace.datastream.spi.state.StateCodec;
import dev.headrace.datastream.spi.state.WakeUps;
import dev.headrace.datastream.spi.support.Nulls;
import dev.headrace.datastream.spi.support.Scattered;
import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputView;
import dev.headrace.memory.jit.OutOfLine;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A node of the B+ tree that holds one key's sorted entries. Most keys have only a leaf. Adding near its end and
 * removing from its start are cheap, as suits streams that are nearly in order.
 *
 * <p>An entry's place is a rank and, in a table that is sorted by bytes, a sort key. The rank is the time, or the sort
 * key's first eight bytes, so that most comparisons read no further array.
 */
public sealed class EntryNode implements WakeUps.Sleeper, Scattered {
    private long[] ranks;
    private byte @Nullable [] @Nullable [] sortKeys;
    private @Nullable Object[] values;
    private int head;
    private int size;

    /** Its values are the {@link NodeStore}'s references to its children, each at the place of that child's first entry. */
    public static final class Branch extends EntryNode {
        public Branch(boolean byBytes) {
            super(byBytes);
        }
    }

    public EntryNode(boolean byBytes) {
        ranks = new long[2];
        values = new Object[2];
        sortKeys = byBytes ? new byte[2][] : null;
    }

    static long rankOf(byte[] sortKey) {
        long rank = 0;
        for (int i = 0; i < Long.BYTES; i++) {
            rank = rank << 8 | (i < sortKey.length ? sortKey[i] & 0xFF : 0);
        }
        return rank ^ Long.MIN_VALUE;
    }

    public final int size() {
        return size;
    }

    final long rank(int index) {
        return ranks[head + index];
    }

    final byte @Nullable [] sortKey(int index) {
        return sortKeys == null ? null : sortKeys[head + index];
    }

    public final Object value(int index) {
        return Nulls.asRecord(values[head + index]);
    }

    /** Leaves a value that was changed in place alone, which spares a collector barrier. */
    @SuppressWarnings("ReferenceEquality")
    final void setValue(int index, @Nullable Object value) {
        if (values[head + index] != value) {
            values[head + index] = value;
        }
    }

    final void setPlace(int index, long rank, byte @Nullable [] sortKey) {
        ranks[head + index] = rank;
        if (sortKeys != null) {
            sortKeys[head + index] = sortKey;
        }
    }

    /** How many entries lie before the place or, if {@code inclusive}, not after it. */
    final int countUpTo(long rank, byte @Nullable [] sortKey, boolean inclusive) {
        if (sortKey != null) {
            return countBySortKey(rank, sortKey, inclusive);
        }
        return inclusive ? countByRank(rank) : rank == Long.MIN_VALUE ? 0 : countByRank(rank - 1);
    }

    // It searches from the end, where the times of new records lie.
    private int countByRank(long rank) {
        int high = size;
        int step = 1;
        while (step <= high && rank(high - step) > rank) {
            high -= step;
            step *= 2;
        }
        int low = Math.max(0, high - step + 1);
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (rank(middle) > rank) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }

    private int countBySortKey(long rank, byte[] sortKey, boolean inclusive) {
        int low = 0;
        int high = size;
        while (low < high) {
            int middle = (low + high) >>> 1;
            int order = rank(middle) == rank
                    ? Arrays.compareUnsigned(sortKey(middle), sortKey)
                    : Long.compare(rank(middle), rank);
            if (order > 0 || (order == 0 && !inclusive)) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }

    @OutOfLine
    final void insert(int index, long rank, byte @Nullable [] sortKey, @Nullable Object value) {
        if (head + size == values.length) {
            takeFrom(this, 0, size, Math.max(4, 2 * size));
        }
        if (index < size) {
            shift(index, 1);
        }
        setPlace(index, rank, sortKey);
        values[head + index] = value;
        size++;
    }

    final void remove(int index) {
        if (index > 0) {
            shift(index + 1, -1);
        }
        int vacated = index == 0 ? 0 : size - 1;
        setPlace(vacated, 0, null);
        values[head + vacated] = null;
        head += index == 0 ? 1 : 0;
        size--;
        if (size == values.length / 8 && size > 2) {
            takeFrom(this, 0, size, 2 * size);
        }
    }

    /** Moves the entries from the index on. */
    private void shift(int index, int by) {
        int from = head + index;
        System.arraycopy(ranks, from, ranks, from + by, size - index);
        System.arraycopy(values, from, values, from + by, size - index);
        if (sortKeys != null) {
            System.arraycopy(sortKeys, from, sortKeys, from + by, size - index);
        }
    }

    /** Moves the entries from the index on to a new node. */
    final EntryNode splitAt(int index) {
        EntryNode later = this instanceof Branch ? new Branch(sortKeys != null) : new EntryNode(sortKeys != null);
        later.takeFrom(this, index, size - index, size - index);
        takeFrom(this, 0, index, index);
        return later;
    }

    @OutOfLine
    private void takeFrom(EntryNode source, int index, int count, int room) {
        int from = source.head + index;
        int capacity = Math.max(2, room);
        ranks = copy(source.ranks, from, count, new long[capacity]);
        values = copy(source.values, from, count, new Object[capacity]);
        sortKeys = source.sortKeys == null ? null : copy(source.sortKeys, from, count, new byte[capacity][]);
        head = 0;
        size = count;
    }

    private static <A> A copy(A source, int from, int count, A target) {
        System.arraycopy(source, from, target, 0, count);
        return target;
    }

    /** Writes an entry as checkpoints have it: its time or its sort key, then its value. */
    public final void write(int index, StateCodec<Object> codec, DataOutputView target) throws IOException {
        byte[] sortKey = sortKey(index);
        if (sortKey == null) {
            target.writeLong(rank(index));
        } else {
            Layouts.writeBytes(sortKey, target);
        }
        codec.write(value(index), target);
    }

    /** Appends the entry that {@link #write} wrote. */
    public final void read(StateCodec<Object> codec, DataInputView source) throws IOException {
        byte[] sortKey = sortKeys == null ? null : Layouts.readBytes(source);
        insert(size, sortKey == null ? source.readLong() : rankOf(sortKey), sortKey, codec.read(source));
    }

    /** The time of the first entry below it. */
    @Override
    public final long wakeTime() {
        return rank(0);
    }

    @Override
    public final int depth() {
        return 1;
    }

    @Override
    public final int touch(int distance) {
        int last = head + size - 1;
        return (int) ranks[last] + (values[last] == null ? 0 : 1);
    }
}
