package dev.headrace.datastream.runtime.state;

import dev.headrace.datastream.state.StateDescriptor;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** One named piece of keyed state on the heap, and its way to and from portable entries. */
abstract sealed class HeapPiece {
    final StateFormat format;

    private HeapPiece(StateFormat format) {
        this.format = format;
    }

    abstract void restore(RestoredKeyedState restored) throws IOException;

    /** Writes every entry now, since the task changes values in place. */
    abstract void freeze(FrozenPart target) throws IOException;

    final void freezeTable(HeapTable<Object, Object> table, long time, FrozenPart target) throws IOException {
        StateCodec<Object> keys = format.keyCodec();
        StateCodec<Object> values = format.codec(0);
        boolean timed = format.kind() == StateKind.TIMELINE;
        table.scan((key, hash, value) -> {
            EntryWriter writer = target.writerOf(hash);
            if (timed) {
                writer.writeLong(time);
            }
            SlotCodec.beginEntry(key, keys, writer);
            values.write(value, writer);
            writer.endEntry();
        });
    }

    static Object valueOf(RestoredEntries entry) throws IOException {
        Object value = entry.reading().parts().get(0).read(entry.value());
        Layouts.requireEnd(entry.value());
        return value;
    }

    final void requireAbsent(@Nullable Object present) {
        if (present != null) {
            throw RestoredEntries.keysCollide(format.name());
        }
    }

    final void put(RestoredEntries entry, KeyTable<Object, Object> table) throws IOException {
        requireAbsent(table.seek(entry.key()));
        table.set(valueOf(entry));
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

        @Override
        void restore(RestoredKeyedState restored) throws IOException {
            restored.claim(format, entry -> put(entry, table));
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

        @Override
        void restore(RestoredKeyedState restored) throws IOException {
            restored.claim(format, entry -> put(entry, timeline.atForRestore(entry.time())));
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
                    values.writeEntries(key, keys, contents, target.writerOf(hash));
                }
            });
        }

        @Override
        void restore(RestoredKeyedState restored) throws IOException {
            restored.claim(format, new RestoredEntries.Visitor() {
                // The list or map of the entry before, which the next may add to.
                private @Nullable Object openKey;
                private @Nullable Object open;

                @Override
                public void visit(RestoredEntries entry) throws IOException {
                    if (entry.hasKey(openKey)) {
                        entry.requireSameKey();
                        codec().read(open, entry.value(), entry.reading());
                        return;
                    }
                    Object contents = codec().read(null, entry.value(), entry.reading());
                    if (contents != null) {
                        Object row = rows.seek(entry.key());
                        requireAbsent(Rows.get(row, slot));
                        rows.set(Rows.with(row, slot, contents, slot + 1));
                    }
                    if (contents != null && format.kind().hasElements()) {
                        openKey = entry.key();
                        open = contents;
                    }
                }
            });
        }
    }
}
