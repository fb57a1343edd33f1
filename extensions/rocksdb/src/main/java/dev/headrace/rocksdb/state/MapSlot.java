package dev.headrace.rocksdb.state;

import dev.headrace.datastream.spi.backend.format.RestoredEntries;
import dev.headrace.datastream.spi.backend.format.StateFormat;
import java.io.IOException;
import java.util.Iterator;
import java.util.function.Predicate;

/** Map state. */
final class MapSlot extends KeyedSlot {
    final RocksMapState<Object, Object> state;

    MapSlot(Piece piece, RocksKeyedStates<Object> states) {
        super(piece, states, new MapHead(piece.cells));
        state = new RocksMapState<>(
                new ByteMap(piece.cells, cursor), piece.format.typeOfPart(0), bytesOf(piece, 0), bytesOf(piece, 1));
    }

    @Override
    void restore(RestoredEntries entry) throws IOException {
        StateFormat.Reading reading = entry.reading();
        while (entry.value().available() > 0) {
            Object key = reading.parts().get(0).read(entry.value());
            if (reading.migrates() && state.contains(key)) {
                throw piece.format.mapKeysMerged();
            }
            state.put(key, reading.parts().get(1).read(entry.value()));
        }
    }

    @Override
    void removeExpired(Predicate<Object> isExpired) {

        for (Iterator<Object> values = state.values().iterator(); values.hasNext(); ) {
            if (isExpired.test(values.next())) {
                values.remove();
            }
        }
    }
}
