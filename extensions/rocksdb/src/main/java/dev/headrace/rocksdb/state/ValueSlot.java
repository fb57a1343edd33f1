package dev.headrace.rocksdb.state;

import dev.headrace.datastream.spi.backend.format.RestoredEntries;
import java.io.IOException;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Value, reducing or aggregating state. */
final class ValueSlot extends KeyedSlot {
    private final StateBytes<Object> bytes;

    ValueSlot(Piece piece, RocksKeyedStates<Object> states) {
        super(piece, states, StateBytes.AS_THEY_ARE);
        bytes = bytesOf(piece, 0);
    }

    @Nullable
    Object get() {
        byte[] stored = (byte[]) cursor.get();
        return stored == null ? null : bytes.read(stored);
    }

    void set(@Nullable Object value) {
        cursor.set(value == null ? null : bytes.write(value, (byte[]) cursor.get()));
    }

    @Override
    void restore(RestoredEntries entry) throws IOException {
        set(entry.wholeValue());
    }

    @Override
    void removeExpired(Predicate<Object> isExpired) {
        Object value = get();
        if (value != null && isExpired.test(value)) {
            set(null);
        }
    }
}
