package dev.headrace.types;

import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputView;
import java.io.IOException;

/**
 * The format of some stored bytes, from which a later serializer decides whether and how it can read them. An
 * implementation needs a constructor without arguments.
 */
public interface TypeSerializerSnapshot<T> {
    /** The version of what {@link #writeSnapshot} writes. */
    int getCurrentVersion();

    void writeSnapshot(DataOutputView target) throws IOException;

    void readSnapshot(int version, DataInputView source, ClassLoader loader) throws IOException;

    /** A serializer that reads this format. */
    TypeSerializer<T> restoreSerializer();

    /** Whether this snapshot's serializer can take over bytes that were written under {@code stored}. */
    TypeSerializerSchemaCompatibility<T> resolveSchemaCompatibility(TypeSerializerSnapshot<T> stored);

    /** Writes the snapshot with its class, its version and a checksum. */
    static void writeVersionedSnapshot(DataOutputView target, TypeSerializerSnapshot<?> snapshot) throws IOException {
        SnapshotEnvelope.write(target, snapshot);
    }

    /** Reads what {@link #writeVersionedSnapshot} wrote, finding classes through {@code loader}. */
    static <T> TypeSerializerSnapshot<T> readVersionedSnapshot(DataInputView source, ClassLoader loader)
            throws IOException {
        return SnapshotEnvelope.read(source, loader);
    }
}
