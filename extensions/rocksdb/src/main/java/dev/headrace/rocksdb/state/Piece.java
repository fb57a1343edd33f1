package dev.headrace.rocksdb.state;

import dev.headrace.datastream.spi.backend.KeyPlacement;
import dev.headrace.datastream.spi.backend.format.StateFormat;
import dev.headrace.datastream.spi.state.StateCodec;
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
    /** Of a table with entries: the nodes below the roots. */
    @Nullable
    Range nodes;
    /** The hash that a round of the sweep has come to, or 0. */
    int sweptHash;

    final KeyPlacement placement;

    /** An empty one. */
    Piece(StateFormat format, Cells cells) {
        this.format = format;
        placement = format.newKeyPlacement();
        this.cells = cells;
        range = cells.newRange();
    }

    Piece(StateFormat format, Cells cells, StoredPiece stored) {
        this.format = format;
        placement = format.newKeyPlacement();
        this.cells = cells;
        range = stored.range();
        wakeUps = stored.wakeUps();
        nodes = stored.nodes();
        sweptHash = stored.sweptHash();
    }

    /** For the values of the operator's own tables, with long lists in pages. */
    StateCodec<Object> pagingCodec() {
        return format.withLists(PagingCodec.layout(cells)).valueCodec();
    }

    /** For the tables of the piece, or of its wake-ups. */
    @SuppressWarnings("unchecked")
    <K> RocksTable.Family<K> family(Range of, StateCodec<Object> values) {
        EntryKeys<K> keys =
                new EntryKeys<>((StateCodec<K>) format.keyCodec(), (TypeInformation<K>) format.keyType(), placement);
        return new RocksTable.Family<>(cells, of, keys, values);
    }

    /** Every change must have been written back, since the header covers the classes met in the values. */
    StoredPiece stored() throws IOException {
        return new StoredPiece(
                format.header(),
                false,
                copy(range),
                wakeUps == null ? null : copy(wakeUps),
                nodes == null ? null : copy(nodes),
                sweptHash);
    }

    private static Range copy(Range range) {
        return new Range(range.number(), range.size());
    }
}
