package dev.headrace.flink.types;

import static java.util.Objects.requireNonNull;

import dev.headrace.memory.DataInputDeserializer;
import dev.headrace.memory.DataOutputSerializer;
import dev.headrace.memory.MalformedDataException;
import dev.headrace.types.TypeSerializerSnapshot;
import java.io.IOException;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.TypeSerializerSchemaCompatibility;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.jspecify.annotations.Nullable;

/** The snapshot of one of our serializers, inside one of Flink's. */
public final class GeneratedSnapshot<T> implements org.apache.flink.api.common.typeutils.TypeSerializerSnapshot<T> {
    private static final int VERSION = 1;

    private @Nullable TypeSerializerSnapshot<T> snapshot;

    /** To be filled by {@link #readSnapshot}. */
    public GeneratedSnapshot() {}

    GeneratedSnapshot(TypeSerializerSnapshot<T> snapshot) {
        this.snapshot = snapshot;
    }

    @Override
    public int getCurrentVersion() {
        return VERSION;
    }

    @Override
    public void writeSnapshot(DataOutputView target) throws IOException {
        DataOutputSerializer bytes = new DataOutputSerializer(256);
        TypeSerializerSnapshot.writeVersionedSnapshot(bytes, requireNonNull(snapshot));
        SizedBytes.write(bytes.getSharedBuffer(), bytes.length(), target);
    }

    @Override
    public void readSnapshot(int version, DataInputView source, ClassLoader loader) throws IOException {
        if (version != VERSION) {
            throw new MalformedDataException(
                    "The state has format " + version + ", but this release reads " + VERSION + "; upgrade Headrace.");
        }
        snapshot = TypeSerializerSnapshot.readVersionedSnapshot(
                new DataInputDeserializer(SizedBytes.read(source)), loader);
    }

    @Override
    public TypeSerializer<T> restoreSerializer() {
        return new GeneratedSerializer<>(requireNonNull(snapshot).restoreSerializer(), null, this);
    }

    @Override
    public TypeSerializerSchemaCompatibility<T> resolveSchemaCompatibility(
            org.apache.flink.api.common.typeutils.TypeSerializerSnapshot<T> stored) {
        if (!(stored instanceof GeneratedSnapshot<T> ours)) {
            return TypeSerializerSchemaCompatibility.incompatible();
        }
        var verdict = requireNonNull(snapshot).resolveSchemaCompatibility(requireNonNull(ours.snapshot));
        if (verdict.isIncompatible()) {
            // Flink's verdict has no room for the reason.
            System.getLogger("dev.headrace.flink")
                    .log(System.Logger.Level.WARNING, "The stored state cannot be migrated: " + verdict);
            return TypeSerializerSchemaCompatibility.incompatible();
        }
        return verdict.isCompatibleAsIs()
                ? TypeSerializerSchemaCompatibility.compatibleAsIs()
                : TypeSerializerSchemaCompatibility.compatibleAfterMigration();
    }
}
