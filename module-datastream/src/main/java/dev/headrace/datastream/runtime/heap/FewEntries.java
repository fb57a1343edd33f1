package dev.headrace.datastream.runtime.heap;

import dev.headrace.datastream.spi.support.Scattered;
import java.util.Arrays;

/**
 * One key's entries in a {@link HeapMultimap} while they are few, in the order of adding. The newest is the likeliest to
 * be wanted and often the only one, so it needs no array.
 */
final class FewEntries implements Scattered {
    static final int MOST = 12;
    private static final Object[] NO_OTHERS = {};

    // Each key before its value.
    private Object[] older = NO_OTHERS;
    private Object newestKey;
    private Object newestValue;

    FewEntries(Object key, Object value) {
        newestKey = key;
        newestValue = value;
    }

    int size() {
        return older.length / 2 + 1;
    }

    Object key(int index) {
        return 2 * index == older.length ? newestKey : older[2 * index];
    }

    Object value(int index) {
        return 2 * index == older.length ? newestValue : older[2 * index + 1];
    }

    /** Leaves a value that was changed in place alone, which spares a collector barrier. */
    @SuppressWarnings("ReferenceEquality")
    void setValue(int index, Object value) {
        if (value(index) == value) {
            return;
        }
        if (2 * index == older.length) {
            newestValue = value;
        } else {
            older[2 * index + 1] = value;
        }
    }

    void add(Object key, Object value) {
        older = Arrays.copyOf(older, older.length + 2);
        older[older.length - 2] = newestKey;
        older[older.length - 1] = newestValue;
        newestKey = key;
        newestValue = value;
    }

    /** There must be another. */
    void remove(int index) {
        Object[] rest = older.length == 2 ? NO_OTHERS : Arrays.copyOf(older, older.length - 2);
        if (2 * index == older.length) {
            newestKey = older[rest.length];
            newestValue = older[rest.length + 1];
        } else {
            System.arraycopy(older, 2 * index + 2, rest, 2 * index, rest.length - 2 * index);
        }
        older = rest;
    }

    @Override
    public int depth() {
        return newestValue instanceof Scattered value ? 1 + value.depth() : 1;
    }

    @Override
    public int touch(int distance) {
        if (distance == 1) {
            return Scattered.touch(newestKey) + Scattered.touch(newestValue) + older.length;
        }
        return newestValue instanceof Scattered value ? value.touch(distance - 1) : 0;
    }
}
