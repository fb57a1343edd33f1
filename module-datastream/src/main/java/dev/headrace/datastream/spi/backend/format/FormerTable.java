package dev.headrace.datastream.spi.backend.format;

import dev.headrace.datastream.spi.state.IncompatibleStateException;
import dev.headrace.datastream.spi.state.KeyTable;
import dev.headrace.memory.DataOutputSerializer;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.Set;

/** Shows an operator the restored values of a table that it no longer has. */
public final class FormerTable<K, V> implements RestoredEntries.Visitor {
    private final StateFormat format;
    private final KeyTable.Visitor<K, V> visitor;
    // Filled only where keys migrate, since only then can two become one.
    private final Set<ByteBuffer> seenKeys = new HashSet<>();

    public FormerTable(StateFormat format, KeyTable.Visitor<K, V> visitor) {
        this.format = format;
        this.visitor = visitor;
    }

    @Override
    @SuppressWarnings("unchecked")
    public void visit(RestoredEntries entry) throws IOException {
        if (entry.reading().keysMigrate()) {
            DataOutputSerializer key = new DataOutputSerializer(64);
            format.keyCodec().write(entry.key(), key);
            if (!seenKeys.add(ByteBuffer.wrap(key.getCopyOfBuffer()))) {
                throw RestoredEntries.keysCollide(format.name());
            }
        }
        try {
            visitor.visit((K) entry.key(), (V) entry.wholeValue());
        } catch (IOException | RuntimeException e) {
            throw e;
        } catch (Exception e) {
            throw IncompatibleStateException.unreadable(format.name(), e);
        }
    }
}
