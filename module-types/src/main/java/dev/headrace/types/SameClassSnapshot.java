package dev.headrace.types;

import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputView;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The snapshot of a custom serializer that has none of its own: the name of its class. */
final class SameClassSnapshot<T> implements TypeSerializerSnapshot<T> {
    private final @Nullable TypeSerializer<T> serializer;
    private String className;

    SameClassSnapshot(@Nullable TypeSerializer<T> serializer) {
        this.serializer = serializer;
        className = serializer == null ? "" : serializer.getClass().getName();
    }

    @Override
    public int getCurrentVersion() {
        return 1;
    }

    @Override
    public void writeSnapshot(DataOutputView target) throws IOException {
        target.writeString(className);
    }

    @Override
    public void readSnapshot(int version, DataInputView source, ClassLoader loader) throws IOException {
        className = String.valueOf(source.readString());
    }

    @Override
    public TypeSerializer<T> restoreSerializer() {
        if (serializer == null) {
            throw new InvalidTypesException(
                    "Cannot restore " + className + ", which does not override snapshotConfiguration().");
        }
        return serializer;
    }

    @Override
    public TypeSerializerSchemaCompatibility<T> resolveSchemaCompatibility(TypeSerializerSnapshot<T> stored) {
        return stored instanceof SameClassSnapshot<?> that && className.equals(that.className)
                ? TypeSerializerSchemaCompatibility.compatibleAsIs()
                : TypeSerializerSchemaCompatibility.incompatible(
                        "it was written by another serializer than " + className + ".");
    }
}
