package dev.headrace.datastream.spi.backend.tables;

import org.jspecify.annotations.Nullable;

/** Where a back end keeps the {@link EntryNode}s below the roots, each under a reference of its choice. */
public interface NodeStore {
    /** Each node is its own reference. */
    NodeStore HEAP = new NodeStore() {
        @Override
        public int leafCapacity() {
            return 256;
        }

        @Override
        public EntryNode get(Object reference) {
            return (EntryNode) reference;
        }

        @Override
        public Object add(EntryNode node) {
            return node;
        }

        @Override
        public void set(Object reference, @Nullable EntryNode node) {}
    };

    /** A leaf is split when it has this many entries. It may change, and is at least 2. */
    int leafCapacity();

    EntryNode get(Object reference);

    Object add(EntryNode node);

    /** Stores a node that has changed. Null removes it. */
    void set(Object reference, @Nullable EntryNode node);
}
