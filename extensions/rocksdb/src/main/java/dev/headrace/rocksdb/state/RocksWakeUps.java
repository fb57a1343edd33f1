package dev.headrace.rocksdb.state;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.spi.state.StateCodec;
import dev.headrace.datastream.spi.state.WakeUps;
import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputView;
import dev.headrace.rocksdb.store.Scan;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A timeline that counts each key's wake-ups. */
final class RocksWakeUps<K, V extends WakeUps.Sleeper> implements WakeUps<V> {
    static final StateCodec<Object> COUNT = new StateCodec<>() {
        @Override
        public void write(Object value, DataOutputView target) throws IOException {
            target.writeVarInt((Integer) value);
        }

        @Override
        public Object read(DataInputView source) throws IOException {
            return source.readVarInt();
        }
    };

    private static final int SPARE = 1024;

    private final RocksTable<K, V> table;
    private final RocksTimeline<K, Integer> counts;

    // The table of the earliest time, and how far it has been taken.
    private @Nullable RocksTable<K, Integer> due;
    private @Nullable Scan scan;
    private long dueTime;
    // After a restore it may be too low.
    private long size;

    RocksWakeUps(RocksTable<K, V> table, RocksTimeline<K, Integer> counts) {
        this.table = table;
        this.counts = counts;
        size = Math.max(counts.size(), table.size());
    }

    /** Gives each key the wake-up that its value names. */
    void addSleepers() {
        size = 0;
        Scan keys = table.scan();
        for (V value = table.advance(keys); value != null; value = table.advance(keys)) {
            count(value.wakeTime());
        }
    }

    @Override
    public void add(long time) {
        if (size <= 2 * table.size() + SPARE) {
            count(time);
            return;
        }
        K key = table.currentKey();
        clear();
        addSleepers();
        table.seek(key);
    }

    private void count(long time) {
        size++;
        RocksTable<K, Integer> keys = counts.at(time);
        Integer count = keys.seek(table.currentKey());
        keys.set(count == null ? 1 : count + 1);
    }

    @Override
    public boolean isDue(long time) {
        return counts.isDue(time);
    }

    @Override
    public long earliest() {
        return counts.earliest();
    }

    @Override
    public @Nullable V takeEarliest() {
        if (due == null || dueTime != counts.earliest()) {
            dueTime = counts.earliest();
            due = requireNonNull(counts.find(dueTime), "There is no wake-up.");
            scan = null;
        }
        RocksTable<K, Integer> keys = due;
        Integer count = scan == null ? null : keys.advance(scan);
        if (count == null) {
            scan = keys.scan();
            count = requireNonNull(keys.advance(scan));
        }
        size = Math.max(0, size - 1);
        K key = keys.currentKey();
        keys.set(count == 1 ? null : count - 1);
        if (keys.isEmpty()) {
            counts.drop(dueTime);
            due = null;
            scan = null;
        }
        return table.seek(key);
    }

    void clear() {
        counts.clear();
        size = 0;
        due = null;
        scan = null;
    }
}
