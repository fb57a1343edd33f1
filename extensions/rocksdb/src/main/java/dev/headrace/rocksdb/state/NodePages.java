package dev.headrace.rocksdb.state;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.spi.backend.format.StateKind;
import dev.headrace.datastream.spi.backend.tables.EntryNode;
import dev.headrace.datastream.spi.backend.tables.NodeStore;
import dev.headrace.datastream.spi.state.StateCodec;
import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputSerializer;
import dev.headrace.memory.DataOutputView;
import dev.headrace.rocksdb.store.Cell;
import dev.headrace.rocksdb.store.Cells;
import dev.headrace.rocksdb.store.DiskKeys;
import dev.headrace.rocksdb.store.Range;
import dev.headrace.rocksdb.store.Scan;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * The nodes of a sorted table as cells. A root is its key's cell, and the others are numbered in a range of their own. Nodes
 * are only ever fetched by their keys, so what has been removed before them, as from a queue, costs nothing.
 */
final class NodePages implements NodeStore, StateCodec<Object> {
    static final int LEAF = 0;
    private static final int BRANCH = 1;
    private static final int LEAF_BYTES = 2048;
    private static final int FEWEST_IN_LEAF = 4;
    private static final int MOST_IN_LEAF = 128;

    private static final StateCodec<Object> NUMBER = new StateCodec<>() {
        @Override
        public void write(Object value, DataOutputView target) throws IOException {
            target.writeLong((Long) value);
        }

        @Override
        public Object read(DataInputView source) throws IOException {
            return source.readLong();
        }
    };

    private final Cells cells;
    private final Range range;
    private final StateKind kind;
    private final StateCodec<Object> values;
    // Of the leaves that were written lately.
    private double bytesPerEntry = 64;

    NodePages(Cells cells, Range range, StateKind kind, StateCodec<Object> values) {
        this.cells = cells;
        this.range = range;
        this.kind = kind;
        this.values = values;
    }

    @Override
    public int leafCapacity() {
        return (int) Math.max(FEWEST_IN_LEAF, Math.min(MOST_IN_LEAF, LEAF_BYTES / bytesPerEntry));
    }

    private Cell cellOf(Object reference) {
        byte[] key = DiskKeys.numbered(range.number(), (Long) reference);
        return cells.find(range, key, key.length, this);
    }

    @Override
    public EntryNode get(Object reference) {
        cells.makeRoom();
        return (EntryNode) requireNonNull(cellOf(reference).value(), "A node of the state is missing.");
    }

    @Override
    public Object add(EntryNode node) {
        Object reference = cells.newRange().number();
        set(reference, node);
        return reference;
    }

    @Override
    public void set(Object reference, @Nullable EntryNode node) {
        cells.set(cellOf(reference), node);
    }

    void clear() {
        Scan scan = new Scan(cells, range, this);
        for (Cell cell = scan.next(range); cell != null; cell = scan.next(range)) {
            cells.set(cell, null);
            cells.makeRoom();
        }
    }

    @Override
    public void write(Object value, DataOutputView target) throws IOException {
        EntryNode node = (EntryNode) value;
        boolean isLeaf = !(node instanceof EntryNode.Branch);
        target.write(isLeaf ? LEAF : BRANCH);
        for (int i = 0; i < node.size(); i++) {
            node.write(i, isLeaf ? values : NUMBER, target);
        }
        if (isLeaf && target instanceof DataOutputSerializer cell) {
            bytesPerEntry += (cell.length() / (double) node.size() - bytesPerEntry) / 8;
        }
    }

    @Override
    public Object read(DataInputView source) throws IOException {
        return read(source, kind, values);
    }

    /** The codec is used only for a leaf. */
    static EntryNode read(DataInputView source, StateKind kind, StateCodec<Object> values) throws IOException {
        boolean byBytes = kind != StateKind.SORTED_BY_TIME;
        boolean isLeaf = source.readUnsignedByte() == LEAF;
        EntryNode node = isLeaf ? new EntryNode(byBytes) : new EntryNode.Branch(byBytes);
        while (source.available() > 0) {
            node.read(isLeaf ? values : NUMBER, source);
        }
        return node;
    }
}
