package dev.headrace.rocksdb.state;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.spi.backend.BackendContext;
import dev.headrace.datastream.spi.backend.format.ExpiredFilter;
import dev.headrace.datastream.spi.backend.format.StateFormat;
import dev.headrace.datastream.spi.snapshot.KeyedPart;
import dev.headrace.datastream.spi.snapshot.ListPart;
import dev.headrace.datastream.spi.snapshot.OperatorSnapshot;
import dev.headrace.datastream.spi.snapshot.RestoredState;
import dev.headrace.datastream.spi.snapshot.StoredFilesPart;
import dev.headrace.memory.MemoryManager;
import dev.headrace.rocksdb.engine.Database;
import dev.headrace.rocksdb.store.Cells;
import dev.headrace.rocksdb.store.Disk;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The database of one operator in one subtask, with its pieces. A subtask that has the same keys as in the checkpoint
 * goes on with that one's files; any other starts empty, and copies its keys' entries in as they are claimed.
 */
final class Store implements Closeable {
    private final BackendContext context;
    private final DatabaseFiles files = new DatabaseFiles();
    private final List<Piece> pieces = new ArrayList<>();
    private final Cells cells;
    final UnclaimedState unclaimed;

    Store(BackendContext context) throws IOException {
        this.context = context;
        StoredFilesPart same =
                restoredFiles().filter(this::hasSameKeys).findAny().orElse(null);
        PieceCatalog catalog = same == null ? PieceCatalog.EMPTY : PieceCatalog.of(same);
        long cacheBytes = requireNonNull(context.config().getSettings().get(RocksDbProvider.CACHE_SIZE))
                .getBytes();
        Disk disk = open(context, same == null ? Database.Contents.NONE : folder -> files.restore(same, folder));
        cells = new Cells(disk, context.mailbox(), cacheBytes, catalog.nextRange());
        unclaimed = new UnclaimedState(context, cells);
        unclaimed.addOwn(catalog);
    }

    private Stream<StoredFilesPart> restoredFiles() {
        RestoredState restored = context.restored();
        return restored == null ? Stream.empty() : restored.files().stream();
    }

    private boolean hasSameKeys(StoredFilesPart part) {
        return part.keyGroups() == context.keyGroups()
                && part.parallelism() == context.task().getNumberOfParallelSubtasks()
                && part.subtask() == context.task().getIndexOfThisSubtask();
    }

    /** Apart from the constructor, so that there is something to close if this fails. */
    void findRestoredState() throws IOException {
        RestoredState restored = context.restored();
        if (restored != null) {
            unclaimed.addPortable(restored.keyed());
        }
        for (StoredFilesPart part :
                restoredFiles().filter(other -> !hasSameKeys(other)).toList()) {
            unclaimed.addFormer(part);
        }
    }

    static Disk open(BackendContext context, Database.Contents contents) throws IOException {
        MemoryManager slot = context.memory().get();
        return new Disk(Database.open(context.config().getTempDirectories(), slot, slot.budget(), contents));
    }

    /** Whoever asks must then {@link UnclaimedState#claim} the rest of the state. */
    Piece piece(StateFormat format) throws IOException {
        Piece piece = unclaimed.adopt(format);
        pieces.add(piece);
        return piece;
    }

    OperatorSnapshot snapshot(List<ListPart> lists, boolean portable) throws IOException {
        pieces.forEach(piece -> piece.placement.requireRestorable());
        cells.settle();
        if (portable) {
            return portableSnapshot(lists);
        }
        List<StoredPiece> stored = new ArrayList<>(unclaimed.pieces());
        for (Piece piece : pieces) {
            stored.add(piece.stored());
        }
        return files.snapshot(cells.disk().database(), new PieceCatalog(cells.nextRange(), stored), lists);
    }

    private OperatorSnapshot portableSnapshot(List<ListPart> lists) throws IOException {
        List<Function<Disk, PortablePart>> makers = new ArrayList<>();
        for (StoredPiece stored : unclaimed.pieces()) {
            makers.add(disk -> new PortablePart(disk, stored, null, context.keyGroups()));
        }
        for (Piece piece : pieces) {
            StoredPiece stored = piece.stored();
            ExpiredFilter filter = piece.format.isSwept()
                    ? new ExpiredFilter(piece.format, context.mailbox().now())
                    : null;
            makers.add(disk -> new PortablePart(disk, stored, filter, context.keyGroups()));
        }
        // Last, so that nothing fails while it has no owner.
        Disk frozen = cells.disk().freeze();
        List<PortablePart> parts =
                makers.stream().map(maker -> maker.apply(frozen)).toList();
        return new OperatorSnapshot(lists, List.<KeyedPart>copyOf(parts), null, () -> {
            try (frozen) {
                parts.forEach(PortablePart::close);
            }
        });
    }

    @Override
    public void close() throws IOException {
        try (cells) {
            unclaimed.close();
        }
    }
}
