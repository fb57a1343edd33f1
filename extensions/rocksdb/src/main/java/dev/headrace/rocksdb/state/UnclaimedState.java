package dev.headrace.rocksdb.state;

import dev.headrace.datastream.spi.backend.BackendContext;
import dev.headrace.datastream.spi.backend.format.RestoredEntries;
import dev.headrace.datastream.spi.backend.format.RestoredKeyedState;
import dev.headrace.datastream.spi.backend.format.StateFormat;
import dev.headrace.datastream.spi.backend.format.StateKind;
import dev.headrace.datastream.spi.snapshot.StoredFilesPart;
import dev.headrace.datastream.spi.snapshot.StoredKeyedPart;
import dev.headrace.rocksdb.store.Cells;
import dev.headrace.rocksdb.store.Disk;
import dev.headrace.rocksdb.store.Overflow;
import dev.headrace.rocksdb.store.Range;
import dev.headrace.rocksdb.store.StoredValue;
import dev.headrace.types.TypeInformation;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Restored keyed state that nothing has asked for yet. Once the operator is open, all of it is in its own database. */
final class UnclaimedState implements Closeable {
    private final BackendContext context;
    private final Cells cells;
    // In the subtask's own database.
    private final List<DatabasePart> own = new ArrayList<>();
    // In a savepoint, or in the databases of former subtasks.
    private final List<StoredKeyedPart> foreign = new ArrayList<>();
    private final List<FormerDatabase> formerDatabases = new ArrayList<>();

    UnclaimedState(BackendContext context, Cells cells) {
        this.context = context;
        this.cells = cells;
    }

    void addPortable(List<StoredKeyedPart> parts) {
        foreign.addAll(parts);
    }

    void addOwn(PieceCatalog catalog) {
        catalog.pieces().forEach(this::addOwn);
    }

    private void addOwn(StoredPiece piece) {
        own.add(new DatabasePart(context, cells::disk, piece));
    }

    void addFormer(StoredFilesPart part) throws IOException {
        FormerDatabase database = new FormerDatabase(context, part);
        formerDatabases.add(database);
        for (StoredPiece piece : PieceCatalog.of(part).pieces()) {
            foreign.add(new DatabasePart(context, database, piece));
        }
    }

    /** The piece for the format: the restored one, if its bytes can be used as they are, or else an empty one. */
    Piece adopt(StateFormat format) throws IOException {
        for (DatabasePart part : own) {
            StoredPiece piece = part.piece();
            if (format.claims(piece.header())
                    && !piece.parked()
                    && !format.readingOf(piece.header()).migrates()) {
                // Reading a few keys shows whether their class has been given another hashCode.
                RestoredEntries.visit(context, format, part.sample(), entry -> {});
                own.remove(part);
                return new Piece(format, cells, piece);
            }
        }
        return new Piece(format, cells);
    }

    /** Visits the entries of the format's state that were not adopted. */
    void claim(StateFormat format, RestoredEntries.Visitor visitor) throws IOException {
        for (StoredKeyedPart part : foreign) {
            if (format.claims(part.header())) {
                RestoredEntries.visit(context, format, part, visitor);
            }
        }
        for (DatabasePart part : own) {
            if (format.claims(part.header())) {
                RestoredEntries.visit(context, format, part, visitor);
                erase(part.piece());
            }
        }
        foreign.removeIf(part -> format.claims(part.header()));
        own.removeIf(part -> format.claims(part.header()));
    }

    private void erase(StoredPiece piece) throws IOException {
        if (piece.parked()) {
            cells.disk().deleteRange(piece.range().number());
        } else if (piece.kind() == StateKind.TIMELINE) {
            eraseTimeline(piece.range());
        } else {
            eraseTable(piece.range().number());
        }
        Range wakeUps = piece.wakeUps();
        if (wakeUps != null) {
            eraseTimeline(wakeUps);
        }
        Range nodes = piece.nodes();
        if (nodes != null) {
            eraseTable(nodes.number());
        }
    }

    private void eraseTimeline(Range times) throws IOException {
        cells.disk().forEach(times.number(), listing -> eraseTable(PieceReader.tableIn(listing)));
        cells.disk().deleteRange(times.number());
    }

    // Entry by entry, since RocksDB copes badly with many deleted ranges.
    private void eraseTable(long range) throws IOException {
        Disk disk = cells.disk();
        disk.forEach(range, entry -> {
            for (Overflow overflow : StoredValue.of(entry.value()).overflows()) {
                disk.forEach(overflow.range(), part -> disk.delete(part.key()));
            }
            disk.delete(entry.key());
        });
    }

    /**
     * Refuses entries that only another kind of operator could use, and keeps those that a function may yet ask for.
     *
     * @param keyType null if the operator's functions cannot keep keyed state
     */
    void opened(@Nullable TypeInformation<?> keyType) throws IOException {
        own.removeIf(part -> part.piece().range().size() == 0);
        for (DatabasePart part : List.copyOf(own)) {
            StateFormat keys = keysOf(part, keyType);
            // Keys that change their groups must do so now, while the other subtasks' files are at hand.
            if (keys != null && keys.readingOf(part.header()).keysMigrate()) {
                own.remove(part);
                park(keys, part);
                erase(part.piece());
            }
        }
        for (StoredKeyedPart part : foreign) {
            StateFormat keys = keysOf(part, keyType);
            if (keys != null) {
                park(keys, part);
            }
        }
        close();
    }

    /** Null if no function can ask for the part, which must then be empty. */
    private @Nullable StateFormat keysOf(StoredKeyedPart part, @Nullable TypeInformation<?> keyType)
            throws IOException {
        if (keyType != null && !StateKind.of(part.header()).isOperatorsOwn()) {
            return StateFormat.ofKeys(context, part.header(), keyType);
        }
        part.read((group, entries, bytes) -> {
            throw RestoredKeyedState.unclaimed(part.header());
        });
        return null;
    }

    private void park(StateFormat keys, StoredKeyedPart part) throws IOException {
        StoredPiece parked = Parking.park(context, cells, keys, part);
        if (parked.range().size() > 0) {
            addOwn(parked);
        }
    }

    List<StoredPiece> pieces() {
        return own.stream().map(DatabasePart::piece).toList();
    }

    /** Lets go of everything outside the subtask's own database. */
    @Override
    public void close() throws IOException {
        foreign.clear();
        if (!formerDatabases.isEmpty()) {
            try {
                formerDatabases.remove(formerDatabases.size() - 1).close();
            } finally {
                close();
            }
        }
    }
}
