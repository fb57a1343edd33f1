package dev.headrace.rocksdb.state;

import dev.headrace.datastream.spi.backend.format.RestoredEntries;
import dev.headrace.datastream.spi.backend.handles.Sweeper;
import dev.headrace.datastream.spi.state.StateCodec;
import java.io.IOException;
import java.util.function.Predicate;

/** One piece of a function's state, for the key that its cursor is on. */
abstract sealed class KeyedSlot implements RestoredEntries.Visitor, Sweeper.Broom permits ValueSlot, ListSlot, MapSlot {
    final Piece piece;
    final KeyedCursor<Object, Object> cursor;

    KeyedSlot(Piece piece, RocksKeyedStates<Object> states, StateCodec<Object> cellCodec) {
        this.piece = piece;
        cursor = new KeyedCursor<>(states, new RocksTable<>(piece.family(piece.range, cellCodec)));
    }

    static KeyedSlot of(Piece piece, RocksKeyedStates<Object> states) {
        return switch (piece.format.kind()) {
            case LIST -> new ListSlot(piece, states);
            case MAP -> new MapSlot(piece, states);
            default -> new ValueSlot(piece, states);
        };
    }

    static StateBytes<Object> bytesOf(Piece piece, int part) {
        return new StateBytes<>(piece.format.name(), piece.format.codec(part));
    }

    /** Leaves the cursor on the entry's key. */
    @Override
    public final void visit(RestoredEntries entry) throws IOException {
        if (cursor.table().seek(entry.key()) != null) {
            entry.requireSameKey();
        }
        cursor.follow();
        restore(entry);
    }

    abstract void restore(RestoredEntries entry) throws IOException;

    /** Removes the values, elements or entries' values that the test finds expired. */
    abstract void removeExpired(Predicate<Object> isExpired);

    @Override
    public final void sweepKey(Predicate<Object> isExpired) {
        cursor.follow();
        removeExpired(isExpired);
        cursor.release();
    }
}
