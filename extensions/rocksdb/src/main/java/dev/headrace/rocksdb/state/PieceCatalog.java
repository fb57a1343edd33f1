package dev.headrace.rocksdb.state;

import dev.headrace.datastream.job.InvalidProgramException;
import dev.headrace.datastream.spi.snapshot.StateHeader;
import dev.headrace.datastream.spi.snapshot.StoredFilesPart;
import dev.headrace.memory.DataInputDeserializer;
import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputSerializer;
import dev.headrace.memory.DataOutputView;
import dev.headrace.memory.MalformedDataException;
import dev.headrace.rocksdb.store.Range;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a checkpoint must say about a database's files: where each piece is, and which ranges are still unused. */
record PieceCatalog(long nextRange, List<StoredPiece> pieces) {
    static final PieceCatalog EMPTY = new PieceCatalog(0, List.of());

    // It also stands for the layout of keys and values in the files.
    private static final int VERSION = 2;

    static PieceCatalog of(StoredFilesPart part) throws IOException {
        if (!part.backend().equals(RocksDbProvider.NAME)) {
            throw new InvalidProgramException(
                    "The checkpoint holds files of the back end \"%s\", which RocksDB cannot read. Set state.backend.type to that, or move with a savepoint."
                            .formatted(part.backend()));
        }
        DataInputView source = new DataInputDeserializer(part.details());
        int version = source.readUnsignedByte();
        if (version < 1 || version > VERSION) {
            throw new MalformedDataException(
                    "The checkpoint's RocksDB state has format %d, but this release reads up to %d; upgrade Headrace."
                            .formatted(version, VERSION));
        }
        long nextRange = source.readLong();
        List<StoredPiece> pieces = new ArrayList<>();
        for (StateHeader header : part.headers()) {
            boolean parked = source.readBoolean();
            Range range = Range.read(source);
            Range wakeUps = readOptional(source);
            pieces.add(
                    version == 1
                            ? new StoredPiece(header, parked, range, wakeUps, null, 0)
                            : new StoredPiece(header, parked, range, wakeUps, readOptional(source), source.readInt()));
        }
        return new PieceCatalog(nextRange, pieces);
    }

    List<StateHeader> headers() {
        return pieces.stream().map(StoredPiece::header).toList();
    }

    byte[] details() throws IOException {
        DataOutputSerializer target = new DataOutputSerializer(64);
        target.write(VERSION);
        target.writeLong(nextRange);
        for (StoredPiece piece : pieces) {
            target.writeBoolean(piece.parked());
            piece.range().write(target);
            writeOptional(piece.wakeUps(), target);
            writeOptional(piece.nodes(), target);
            target.writeInt(piece.sweptHash());
        }
        return target.getCopyOfBuffer();
    }

    private static @Nullable Range readOptional(DataInputView source) throws IOException {
        return source.readBoolean() ? Range.read(source) : null;
    }

    private static void writeOptional(@Nullable Range range, DataOutputView target) throws IOException {
        target.writeBoolean(range != null);
        if (range != null) {
            range.write(target);
        }
    }
}
