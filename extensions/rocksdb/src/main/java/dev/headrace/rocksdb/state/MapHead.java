package dev.headrace.rocksdb.state;

import dev.headrace.datastream.spi.state.StateCodec;
import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputView;
import dev.headrace.rocksdb.store.Cells;
import dev.headrace.rocksdb.store.Overflow;
import dev.headrace.rocksdb.store.Range;
import java.io.IOException;

/**
 * Stores one key's map state, which is either the bytes of a {@link SmallMap}, or a {@link Range} with an entry for
 * each of the map's.
 */
record MapHead(Cells cells) implements StateCodec<Object> {
    @Override
    public void write(Object value, DataOutputView target) throws IOException {
        if (value instanceof Range range) {
            cells.overflows().writeHere(range.number(), range.size(), 0);
        } else {
            StateBytes.AS_THEY_ARE.write(value, target);
        }
    }

    @Override
    public Object read(DataInputView source) throws IOException {
        Overflow overflow = cells.overflows().readHere();
        return overflow == null ? StateBytes.AS_THEY_ARE.read(source) : new Range(overflow.range(), overflow.entries());
    }
}
