package dev.headrace.rocksdb.state;

import dev.headrace.datastream.runtime.state.StateCodec;
import dev.headrace.datastream.runtime.state.StateFormat;
import dev.headrace.rocksdb.store.Cells;
import dev.headrace.rocksdb.store.Range;
import dev.headrace.types.TypeInformation;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** One named piece of state that the operator or a function has asked for. */
final class Piece {
    final StateFormat format;
    final Cells cells;
    final Range range;

    @Nullable
    Range wakeUps;

    Piece(StateFormat format, Cells cells, Range range, @Nullable Range wakeUps) {
        this.format = format;
        this.cells = cells;
        this.range = range;
        this.wakeUps = wakeUps;
    }

    /** For the tables of the piece, or of its wake-ups. */
    @SuppressWarnings("unchecked")
    <K> RocksTable.Family<K> family(Range of, StateCodec<Object> values) {
        EntryKeys<K> keys = new EntryKeys<>((StateCodec<K>) format.keyCodec(), (TypeInformation<K>) format.keyType());
        return new RocksTable.Family<>(cells, of, keys, values);
    }

    /** Every change must have been written back, since the header covers the classes met in the values. */
    StoredPiece stored() throws IOException {
        return new StoredPiece(format.header(), false, copy(range), wakeUps == null ? null : copy(wakeUps));
    }

    private static Range copy(Range range) {
        return new Range(range.number(), range.size());
    }
}
