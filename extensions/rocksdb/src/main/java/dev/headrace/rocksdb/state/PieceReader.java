package dev.headrace.rocksdb.state;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.spi.backend.format.ExpiredFilter;
import dev.headrace.datastream.spi.backend.format.StateKind;
import dev.headrace.datastream.spi.backend.tables.EntryNode;
import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputSerializer;
import dev.headrace.rocksdb.store.Disk;
import dev.headrace.rocksdb.store.DiskKeys;
import dev.headrace.rocksdb.store.Overflow;
import dev.headrace.rocksdb.store.Range;
import dev.headrace.rocksdb.store.StoredValue;
import java.io.IOException;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Turns a piece on disk into portable entries. It needs no serializer, so it works on any thread, and on state that no
 * function has described.
 */
final class PieceReader {
    @FunctionalInterface
    interface Sink {
        /** The buffer holds one entry, and is valid during this call only. */
        void accept(int keyHash, DataOutputSerializer entry) throws IOException;
    }

    private final Disk disk;
    private final StoredPiece piece;
    private final StateKind kind;
    private final IntPredicate wantedHashes;
    private final @Nullable ExpiredFilter filter;
    private final Sink sink;
    private final DataOutputSerializer value = new DataOutputSerializer(256);
    private final DataOutputSerializer entry = new DataOutputSerializer(256);
    private long time;

    PieceReader(Disk disk, StoredPiece piece, IntPredicate wantedHashes, @Nullable ExpiredFilter filter, Sink sink) {
        this.disk = disk;
        this.piece = piece;
        kind = piece.kind();
        this.wantedHashes = wantedHashes;
        this.filter = filter;
        this.sink = sink;
    }

    /** Reads the first {@code limit} keys of each of the first {@code limit} tables. */
    void read(long limit) throws IOException {
        if (kind != StateKind.TIMELINE) {
            disk.forEach(piece.range().number(), limit, this::read);
            return;
        }
        disk.forEach(piece.range().number(), limit, listing -> {
            time = DiskKeys.numberOf(listing.key());
            disk.forEach(tableIn(listing), limit, this::read);
        });
    }

    /** The number of the range that an entry of a timeline's own range lists. */
    static long tableIn(Disk.Entry listing) throws IOException {
        return Range.read(StoredValue.of(listing.value()).reader()).number();
    }

    private void read(Disk.Entry stored) throws IOException {
        byte[] key = stored.key();
        if (!wantedHashes.test(EntryKeys.hashOf(key))) {
            return;
        }
        if (piece.parked()) {
            entry.clear();
            entry.write(stored.value());
            sink.accept(EntryKeys.hashOf(key), entry);
        } else if (kind == StateKind.LIST) {
            readList(key, StoredValue.of(stored.value()));
        } else if (kind == StateKind.MAP) {
            readMap(key, StoredValue.of(stored.value()));
        } else if (kind.isEntryTable()) {
            readTree(key, StoredValue.of(stored.value()));
        } else {
            readWhole(key, StoredValue.of(stored.value()), 0);
        }
    }

    private void readTree(byte[] key, StoredValue node) throws IOException {
        if (node.bytes()[0] == NodePages.LEAF) {
            readWhole(key, node, 1);
            return;
        }
        EntryNode branch = NodePages.read(node.reader(), kind, StateBytes.AS_THEY_ARE);
        for (int i = 0; i < branch.size(); i++) {
            byte[] child =
                    disk.get(DiskKeys.numbered(requireNonNull(piece.nodes()).number(), (Long) branch.value(i)));
            readTree(key, StoredValue.of(requireNonNull(child, "A node of the state is missing.")));
        }
    }

    private void readWhole(byte[] key, StoredValue stored, int start) throws IOException {
        int from = start;
        for (Overflow pages : stored.overflows()) {
            value.write(stored.bytes(), from, pages.offset() - from);
            disk.forEach(pages.range(), page -> value.write(page.value()));
            from = pages.offset();
        }
        value.write(stored.bytes(), from, stored.length() - from);
        emit(key);
    }

    private void readList(byte[] key, StoredValue head) throws IOException {
        for (Overflow pages : head.overflows()) {
            disk.forEach(pages.range(), page -> {
                value.write(page.value());
                emit(key);
            });
        }
        DataInputView newer = head.reader();
        if (newer.readVarInt() > 0) {
            value.write(newer, newer.available());
            emit(key);
        }
    }

    private void readMap(byte[] key, StoredValue head) throws IOException {
        for (Overflow entries : head.overflows()) {
            disk.forEach(entries.range(), pair -> {
                value.write(pair.key(), DiskKeys.SUFFIX, pair.key().length - DiskKeys.SUFFIX);
                value.write(pair.value(), 0, StoredValue.of(pair.value()).length());
                if (value.length() >= Pages.BYTES) {
                    emit(key);
                }
            });
        }
        byte[] small = head.bytes();
        for (int at = 0; at < head.length(); at = SmallMap.end(small, at)) {
            value.write(small, SmallMap.keyStart(at), SmallMap.end(small, at) - SmallMap.keyStart(at));
        }
        if (value.length() > 0) {
            emit(key);
        }
    }

    private void emit(byte[] key) throws IOException {
        int length = filter == null ? value.length() : filter.retainLive(value.getSharedBuffer(), value.length());
        if (filter != null && length == 0) {
            value.clear();
            return;
        }
        entry.clear();
        if (kind == StateKind.TIMELINE) {
            entry.writeLong(time);
        }
        writeField(entry, key, EntryKeys.KEY_BYTES, key.length - EntryKeys.KEY_BYTES);
        writeField(entry, value.getSharedBuffer(), 0, length);
        value.clear();
        sink.accept(EntryKeys.hashOf(key), entry);
    }

    /** An entry's key or value. */
    static void writeField(DataOutputSerializer entry, byte[] bytes, int offset, int length) throws IOException {
        entry.writeVarInt(length);
        entry.write(bytes, offset, length);
    }
}
