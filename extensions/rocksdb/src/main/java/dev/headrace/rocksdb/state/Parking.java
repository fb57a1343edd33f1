package dev.headrace.rocksdb.state;

import dev.headrace.datastream.spi.backend.BackendContext;
import dev.headrace.datastream.spi.backend.format.RestoredEntries;
import dev.headrace.datastream.spi.backend.format.StateFormat;
import dev.headrace.datastream.spi.snapshot.StoredKeyedPart;
import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputSerializer;
import dev.headrace.rocksdb.store.Cells;
import dev.headrace.rocksdb.store.DiskKeys;
import dev.headrace.rocksdb.store.Range;
import dev.headrace.types.KeyEquivalence;
import java.io.IOException;
import java.util.Arrays;

/**
 * Copies restored entries to the database in their portable form, since they cannot be taken apart before a function
 * has described their state. An entry's suffix is its key's hash and a serial number.
 */
final class Parking implements RestoredEntries.Visitor {
    private final Cells cells;
    private final long range;
    private final StateBytes<Object> keys;
    private final KeyEquivalence<Object> equivalence;
    // Filled only where keys migrate, since only then can two become one.
    private final RocksTable<Object, byte[]> seenKeys;
    private final DataOutputSerializer bytes = new DataOutputSerializer(256);
    private long size;

    @SuppressWarnings("unchecked")
    private Parking(Cells cells, StateFormat format) {
        this.cells = cells;
        range = cells.newRange().number();
        keys = new StateBytes<>(format.name(), format.keyCodec());
        equivalence = (KeyEquivalence<Object>) format.keyType().createKeyEquivalence();
        Piece scratch = new Piece(format, cells);
        seenKeys = new RocksTable<>(scratch.family(scratch.range, StateBytes.AS_THEY_ARE));
    }

    static StoredPiece park(BackendContext context, Cells cells, StateFormat ofKeys, StoredKeyedPart part)
            throws IOException {
        Parking parking = new Parking(cells, ofKeys);
        RestoredEntries.visit(context, ofKeys, part, parking);
        parking.seenKeys.clear();
        return new StoredPiece(
                ofKeys.headerForValuesOf(part.header()), true, new Range(parking.range, parking.size), null, null, 0);
    }

    @Override
    public void visit(RestoredEntries entry) throws IOException {
        if (entry.reading().keysMigrate()) {
            if (seenKeys.seek(entry.key()) != null) {
                entry.requireSameKey();
            }
            seenKeys.set(new byte[0]);
        }
        DataOutputSerializer key = keys.write(entry.key());
        DataInputView value = entry.value();
        int length = value.available();
        bytes.clear();
        PieceReader.writeField(bytes, key.getSharedBuffer(), 0, key.length());
        PieceReader.writeField(bytes, value.array(), value.take(length), length);

        byte[] diskKey = Arrays.copyOf(DiskKeys.startOf(range), EntryKeys.KEY_BYTES + Long.BYTES);
        DiskKeys.putInt(diskKey, DiskKeys.SUFFIX, equivalence.hash(entry.key()));
        DiskKeys.putLong(diskKey, EntryKeys.KEY_BYTES, size++);
        cells.disk().put(diskKey, bytes.getCopyOfBuffer());
    }
}
