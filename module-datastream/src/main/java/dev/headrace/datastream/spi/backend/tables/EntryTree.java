package dev.headrace.datastream.spi.backend.tables;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.spi.state.EntryTable;
import dev.headrace.datastream.spi.state.KeyTable;
import dev.headrace.datastream.spi.state.WakeUps;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The cursor on a table that has the root of a B+ tree for each key. Every back end sorts with it. A template. */
class EntryTree<K, V> extends EntryPath<K> implements SortedEntries<K, V> {
    private final boolean byBytes;
    private boolean removed;
    // Every key has one at the time of its first entry. Those at other times are out of date.
    private @Nullable WakeUps<EntryNode> wakeUps;
    // The chosen key gets its wake-up when it is left, so that removing many entries costs one.
    private boolean owesWakeUp;

    EntryTree(KeyTable<K, EntryNode> roots, NodeStore store, boolean byBytes) {
        super(roots, store);
        this.byBytes = byBytes;
    }

    @Override
    public void seek(K key) {
        leaveKey();
        roots.seek(key);
    }

    @Override
    public void seekLong(long key) {
        leaveKey();
        roots.seekLong(key);
    }

    @Override
    public K currentKey() {
        return roots.currentKey();
    }

    @Override
    public boolean first() {
        return toEdge(true);
    }

    @Override
    public boolean last() {
        return toEdge(false);
    }

    private boolean toEdge(boolean first) {
        EntryNode root = roots.current();
        if (root == null) {
            return nowhere();
        }
        depth = 0;
        EntryNode node = root instanceof EntryNode.Branch ? descendToEdge(root, first) : root;
        return moveTo(node, first ? 0 : node.size() - 1);
    }

    @Override
    public boolean floor(long time) {
        return approach(time, null, true);
    }

    @Override
    public boolean floor(byte[] sortKey) {
        return approach(EntryNode.rankOf(sortKey), sortKey, true);
    }

    @Override
    public boolean ceiling(long time) {
        return approach(time, null, false);
    }

    @Override
    public boolean ceiling(byte[] sortKey) {
        return approach(EntryNode.rankOf(sortKey), sortKey, false);
    }

    @Override
    public boolean find(byte[] sortKey) {
        return (ceiling(sortKey) && Arrays.equals(sortKey(), sortKey)) || nowhere();
    }

    private boolean approach(long rank, byte @Nullable [] sortKey, boolean fromBelow) {
        EntryNode root = roots.current();
        if (root == null) {
            return nowhere();
        }
        EntryNode node = leafFor(root, rank, sortKey, fromBelow);
        return moveTo(node, node.countUpTo(rank, sortKey, fromBelow) - (fromBelow ? 1 : 0));
    }

    private EntryNode leafFor(EntryNode root, long rank, byte @Nullable [] sortKey, boolean inclusive) {
        depth = 0;
        return root instanceof EntryNode.Branch ? descend(root, rank, sortKey, inclusive) : root;
    }

    @Override
    public boolean next() {
        return index != NONE && moveTo(leaf(), removed ? index : index + 1);
    }

    @Override
    public boolean previous() {
        return index != NONE && moveTo(leaf(), index - 1);
    }

    /** The position may be one beyond either end of the node. */
    @SuppressWarnings("ReferenceEquality")
    private boolean moveTo(EntryNode node, int position) {
        removed = false;
        if (position < 0 || position >= node.size()) {
            return depth > 0 ? stepToNeighbour(position >= 0) : nowhere();
        }
        if (depth > 0 && lowerLeaf != node) {
            lowerLeaf = node;
        }
        index = position;
        return true;
    }

    private EntryNode leaf() {
        return depth == 0 ? requireNonNull(roots.current()) : lowerLeaf;
    }

    private boolean nowhere() {
        index = NONE;
        return false;
    }

    private int entry() {
        if (index == NONE || removed) {
            throw EntryTable.noEntry();
        }
        return index;
    }

    @Override
    public long time() {
        int entry = entry();
        return leaf().rank(entry);
    }

    @Override
    public byte[] sortKey() {
        int entry = entry();
        return requireNonNull(leaf().sortKey(entry));
    }

    @Override
    @SuppressWarnings("unchecked")
    public V value() {
        int entry = entry();
        return (V) leaf().value(entry);
    }

    @Override
    public void set(V value) {
        int entry = entry();
        EntryNode leaf = leaf();
        leaf.setValue(entry, value);
        saveLeaf(leaf);
    }

    private void saveLeaf(EntryNode leaf) {
        if (depth == 0) {
            roots.set(leaf);
        } else {
            save(depth, leaf);
        }
    }

    @Override
    public void add(long time, V value) {
        if (byBytes) {
            throw new UnsupportedOperationException("The table is sorted by bytes, not by time.");
        }
        insert(time, null, value);
    }

    @Override
    public void add(byte[] sortKey, V value) {
        if (!byBytes) {
            throw new UnsupportedOperationException("The table is sorted by time, not by bytes.");
        }
        insert(EntryNode.rankOf(sortKey), sortKey.clone(), value);
    }

    private void insert(long rank, byte @Nullable [] sortKey, V value) {
        EntryNode root = roots.current();
        EntryNode node = leafFor(root == null ? new EntryNode(sortKey != null) : root, rank, sortKey, true);
        int position = node.countUpTo(rank, sortKey, true);
        node.insert(position, rank, sortKey, value);
        moveTo(node, position);
        saveLeaf(node);
        if (position == 0) {
            owesWakeUp |= passUpFirst(depth, node);
        }
        if (node.size() >= store.leafCapacity()) {
            split(node);
            approach(rank, sortKey, true);
        }
    }

    @Override
    public void remove() {
        int entry = entry();
        EntryNode leaf = leaf();
        leaf.remove(entry);
        removed = true;
        if (leaf.size() > 0) {
            saveLeaf(leaf);
            owesWakeUp |= index == 0 && passUpFirst(depth, leaf);
        } else if (depth > 0) {
            owesWakeUp |= dropLeaf();
        } else {
            roots.set(null);
            index = NONE;
        }
    }

    @Override
    public void keepDue(WakeUps<EntryNode> ofRoots) {
        wakeUps = ofRoots;
    }

    @Override
    public void leaveKey() {
        index = NONE;
        if (owesWakeUp) {
            payWakeUp();
        }
    }

    private void payWakeUp() {
        owesWakeUp = false;
        if (wakeUps != null && roots.current() != null) {
            wakeUps.add(requireNonNull(roots.current()).wakeTime());
        }
    }

    @Override
    public boolean seekDue(long time) {
        leaveKey();
        WakeUps<EntryNode> due = requireNonNull(wakeUps);
        while (!owesWakeUp && due.isDue(time)) {
            long wakeTime = due.earliest();
            EntryNode root = due.takeEarliest();
            owesWakeUp = root != null && root.wakeTime() == wakeTime;
        }
        return owesWakeUp;
    }

    @Override
    public long earliest() {
        if (owesWakeUp) {
            payWakeUp();
        }
        return requireNonNull(wakeUps).earliest();
    }
}
