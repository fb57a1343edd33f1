package dev.headrace.datastream.spi.backend.tables;

import dev.headrace.datastream.spi.state.KeyTable;
import dev.headrace.memory.jit.OutOfLine;
import org.jspecify.annotations.Nullable;

/**
 * The way from one key's root to a leaf, and what changes the shape of the tree. A node goes when it is empty and is never
 * merged with a neighbour, which keeps the height logarithmic in the entries that were ever added.
 */
abstract class EntryPath<K> {
    static final int NONE = -1;
    private static final int BRANCH_CAPACITY = 128;
    // Each level takes at least 64 times as many additions as the one below.
    private static final int DEEPEST = 12;

    final KeyTable<K, EntryNode> roots;
    final NodeStore store;
    private final EntryNode[] branches = new EntryNode[DEEPEST];
    private final int[] children = new int[DEEPEST];
    /** The number of branches above the leaf. */
    int depth;

    /** Only if it is not the root: storing a reference for each record would cost a collector barrier. */
    EntryNode lowerLeaf = new EntryNode(false);
    /** Of the cursor's entry in the leaf. Once that is removed, of the entry that followed it. */
    int index = NONE;

    EntryPath(KeyTable<K, EntryNode> roots, NodeStore store) {
        this.roots = roots;
        this.store = store;
    }

    /** Goes from a root to the leaf in which {@link EntryNode#countUpTo} ends. */
    @OutOfLine
    final EntryNode descend(EntryNode root, long rank, byte @Nullable [] sortKey, boolean inclusive) {
        EntryNode node = root;
        for (depth = 0; node instanceof EntryNode.Branch; ) {
            node = enter(node, Math.max(0, node.countUpTo(rank, sortKey, inclusive) - 1));
        }
        return node;
    }

    /** Goes from a node at {@link #depth} to its first or last leaf. */
    final EntryNode descendToEdge(EntryNode from, boolean first) {
        EntryNode node = from;
        while (node instanceof EntryNode.Branch) {
            node = enter(node, first ? 0 : node.size() - 1);
        }
        return node;
    }

    private EntryNode enter(EntryNode branch, int child) {
        branches[depth] = branch;
        children[depth++] = child;
        return store.get(branch.value(child));
    }

    /** Moves to the nearest entry of the next or the previous leaf. */
    @OutOfLine
    final boolean stepToNeighbour(boolean forward) {
        for (int level = depth - 1; level >= 0; level--) {
            int child = children[level] + (forward ? 1 : -1);
            if (child >= 0 && child < branches[level].size()) {
                depth = level;
                lowerLeaf = descendToEdge(enter(branches[level], child), forward);
                index = forward ? 0 : lowerLeaf.size() - 1;
                return true;
            }
        }
        index = NONE;
        return false;
    }

    /** Stores or removes the path's node at that level. */
    final void save(int level, @Nullable EntryNode node) {
        if (level == 0) {
            roots.set(node);
        } else {
            store.set(branches[level - 1].value(children[level - 1]), node);
        }
    }

    /** Tells the branches above a node that its first entry has changed, and answers whether that is the key's first. */
    final boolean passUpFirst(int level, EntryNode node) {
        for (int above = level - 1; above >= 0; above--) {
            branches[above].setPlace(children[above], node.rank(0), node.sortKey(0));
            save(above, branches[above]);
            if (children[above] > 0) {
                return false;
            }
        }
        return true;
    }

    /** Splits the leaf, and the branches that this fills. The path is invalid afterwards. */
    @OutOfLine
    final void split(EntryNode leaf) {
        // Entries that come in order leave full nodes behind.
        boolean appending = index == leaf.size() - 1;
        for (int level = 0; level < depth; level++) {
            appending &= children[level] == branches[level].size() - 1;
        }
        EntryNode node = leaf;
        for (int level = depth; ; level--) {
            EntryNode later = node.splitAt(appending ? node.size() - 1 : node.size() / 2);
            EntryNode parent = level == 0 ? new EntryNode.Branch(node.sortKey(0) != null) : branches[level - 1];
            if (level == 0) {
                adopt(parent, 0, node);
            } else {
                save(level, node);
            }
            adopt(parent, level == 0 ? 1 : children[level - 1] + 1, later);
            if (parent.size() < BRANCH_CAPACITY) {
                save(Math.max(0, level - 1), parent);
                return;
            }
            node = parent;
        }
    }

    private void adopt(EntryNode parent, int position, EntryNode child) {
        parent.insert(position, child.rank(0), child.sortKey(0), store.add(child));
    }

    /**
     * Removes a leaf that has become empty and is not the root, and moves to where its entry was. Answers whether that was
     * the key's first.
     */
    @OutOfLine
    final boolean dropLeaf() {
        int level = depth;
        // The root has at least two children, so this ends there at the latest.
        do {
            save(level--, null);
        } while (branches[level].size() == 1);
        EntryNode branch = branches[level];
        int child = children[level];
        branch.remove(child);
        save(level, branch);
        boolean wasFirst = child == 0 && passUpFirst(level, branch);
        boolean hasLater = child < branch.size();
        depth = level;
        lowerLeaf = descendToEdge(enter(branch, hasLater ? child : child - 1), hasLater);
        index = hasLater ? 0 : lowerLeaf.size();
        while (depth > 0 && branches[0].size() == 1) {
            dropRoot();
        }
        return wasFirst;
    }

    private void dropRoot() {
        save(1, null);
        save(0, depth == 1 ? lowerLeaf : branches[1]);
        depth--;
        System.arraycopy(branches, 1, branches, 0, depth);
        System.arraycopy(children, 1, children, 0, depth);
    }
}
