package dev.headrace.datastream.runtime.heap;

import dev.headrace.datastream.spi.backend.KeyPlacement;
import dev.headrace.datastream.spi.backend.format.EntryWriter;
import dev.headrace.datastream.spi.backend.format.FrozenPart;
import dev.headrace.datastream.spi.backend.format.RestoredEntries;
import dev.headrace.datastream.spi.backend.format.SlotCodec;
import dev.headrace.datastream.spi.backend.format.StateFormat;
import dev.headrace.datastream.spi.backend.format.StateKind;
import dev.headrace.datastream.spi.backend.handles.Rows;
import dev.headrace.datastream.spi.backend.tables.EntryNode;
import dev.headrace.datastream.spi.state.StateCodec;
import dev.headrace.datastream.state.StateDescriptor;
import dev.headrace.memory.DataOutputSerializer;
import dev.headrace.types.KeyEquivalence;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** One named piece of keyed state on the heap, and its way to portable entries. */
abstract sealed class HeapPiece {
    final StateFormat format;
    final KeyPlacement placement;
    private final KeyEquivalence<Object> equivalence;

    @SuppressWarnings("unchecked")
    private HeapPiece(StateFormat format) {
        this.format = format;
        placement = format.newKeyPlacement();
        equivalence = (KeyEquivalence<Object>) format.keyType().createKeyEquivalence();
    }

    final EntryWriter writerOf(Object key, int storedHash, FrozenPart target) {
        placement.note(equivalence.hash(key), storedHash);
        return target.writerOf(storedHash);
    }

    /** Writes every entry now, since the task changes values in place. */
    abstract void freeze(FrozenPart target) throws IOException;

    final void freezeTable(HeapTable<Object, Object> table, long time, FrozenPart target) throws IOException {
        StateCodec<Object> keys = format.keyCodec();
        StateCodec<Object> values = format.codec(0);
        boolean timed = format.kind() == StateKind.TIMELINE;
        table.scan((key, hash, value) -> {
            EntryWriter writer = writerOf(key, hash, target);
            if (timed) {
                writer.writeLong(time);
            }
            SlotCodec.beginEntry(key, keys, writer);
            values.write(value, writer);
            writer.endEntry();
        });
    }

    static final class Table extends HeapPiece {
        private final HeapTable<Object, Object> table;

        @SuppressWarnings("unchecked")
        Table(StateFormat format, HeapTable<?, ?> table) {
            super(format);
            this.table = (HeapTable<Object, Object>) table;
        }

        @Override
        void freeze(FrozenPart target) throws IOException {
            freezeTable(table, 0, target);
        }
    }

    static final class Times extends HeapPiece {
        private final HeapTimeline<Object, Object> timeline;

        @SuppressWarnings("unchecked")
        Times(StateFormat format, HeapTimeline<?, ?> timeline) {
            super(format);
            this.timeline = (HeapTimeline<Object, Object>) timeline;
        }

        @Override
        void freeze(FrozenPart target) throws IOException {
            timeline.scan((time, hash, table) -> freezeTable(table, time, target));
        }
    }

    /** A sorted table: the root of a tree for each key. */
    static final class Trees extends HeapPiece {
        private final HeapTable<Object, EntryNode> roots;

        @SuppressWarnings("unchecked")
        Trees(StateFormat format, HeapTable<?, EntryNode> roots) {
            super(format);
            this.roots = (HeapTable<Object, EntryNode>) roots;
        }

        @Override
        void freeze(FrozenPart target) throws IOException {
            StateCodec<Object> keys = format.keyCodec();
            StateCodec<Object> values = format.valueCodec();
            roots.scan((key, hash, root) -> {
                EntryWriter writer = writerOf(key, hash, target);
                SlotCodec.beginEntry(key, keys, writer);
                write(root, key, keys, values, writer);
                writer.endEntry();
            });
        }

        private static void write(
                EntryNode node, Object key, StateCodec<Object> keys, StateCodec<Object> values, EntryWriter writer)
                throws IOException {
            for (int i = 0; i < node.size(); i++) {
                if (node instanceof EntryNode.Branch) {
                    write((EntryNode) node.value(i), key, keys, values, writer);
                } else {
                    SlotCodec.continueEntry(key, keys, writer);
                    node.write(i, values, writer);
                }
            }
        }
    }

    /** The table under a {@link HeapMultimap}. */
    static final class Maps extends HeapPiece {
        private final HeapTable<Object, Object> entriesByKey;

        @SuppressWarnings("unchecked")
        Maps(StateFormat format, HeapTable<?, Object> entriesByKey) {
            super(format);
            this.entriesByKey = (HeapTable<Object, Object>) entriesByKey;
        }

        @Override
        void freeze(FrozenPart target) throws IOException {
            StateCodec<Object> keys = format.keyCodec();
            StateCodec<Object> entryKeys = format.codec(0);
            StateCodec<Object> values = format.valueCodec();
            DataOutputSerializer bytes = new DataOutputSerializer(64);
            entriesByKey.scan((key, hash, entries) -> {
                EntryWriter writer = writerOf(key, hash, target);
                SlotCodec.beginEntry(key, keys, writer);
                HeapMultimap.scan(entries, (entryKey, ignored, value) -> {
                    SlotCodec.continueEntry(key, keys, writer);
                    bytes.clear();
                    entryKeys.write(entryKey, bytes);
                    writer.writeVarInt(bytes.length());
                    writer.write(bytes.getSharedBuffer(), 0, bytes.length());
                    values.write(value, writer);
                });
                writer.endEntry();
            });
        }
    }

    /** A function's state: one slot of every key's row. */
    static final class Slot extends HeapPiece {
        private final StateDescriptor<?, ?> descriptor;
        private final HeapTable<Object, Object> rows;
        private final int slot;
        private @Nullable SlotCodec codec;

        @SuppressWarnings("unchecked")
        Slot(StateFormat format, StateDescriptor<?, ?> descriptor, HeapTable<?, ?> rows, int slot) {
            super(format);
            this.descriptor = descriptor;
            this.rows = (HeapTable<Object, Object>) rows;
            this.slot = slot;
        }

        private SlotCodec codec() {
            if (codec == null) {
                codec = new SlotCodec(format, descriptor);
            }
            return codec;
        }

        @Override
        void freeze(FrozenPart target) throws IOException {
            StateCodec<Object> keys = format.keyCodec();
            SlotCodec values = codec();
            rows.scan((key, hash, row) -> {
                Object contents = Rows.get(row, slot);
                if (contents != null) {
                    values.writeEntries(key, keys, contents, writerOf(key, hash, target));
                }
            });
        }

        RestoredEntries.Visitor restorer() {
            return new RestoredEntries.Visitor() {
                // The key of the entry before, to whose list or map the next may add.

                private @Nullable Object openKey;

                @Override
                public void visit(RestoredEntries entry) throws IOException {
                    Object row = rows.seek(entry.key());
                    Object sofar = Rows.get(row, slot);
                    if (sofar != null) {
                        if (!entry.hasKey(openKey)) {
                            throw RestoredEntries.keysCollide(format.name());
                        }
                        entry.requireSameKey();
                    }
                    Object contents = codec().read(sofar, entry.value(), entry.reading());
                    rows.set(Rows.with(row, slot, contents, slot + 1));
                    openKey = format.kind().hasElements() ? entry.key() : null;
                }
            };
        }
    }
}
