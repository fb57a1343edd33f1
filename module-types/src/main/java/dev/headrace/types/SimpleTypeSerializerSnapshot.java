package dev.headrace.types;

import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputView;
import java.io.IOException;
import java.util.function.Supplier;

/** The snapshot of a serializer that has no settings. A subclass passes its supplier from a constructor without arguments. */
public abstract class SimpleTypeSerializerSnapshot<T> implements TypeSerializerSnapshot<T> {
    private final Supplier<? extends TypeSerializer<T>> serializers;

    protected SimpleTypeSerializerSnapshot(Supplier<? extends TypeSerializer<T>> serializers) {
        this.serializers = serializers;
    }

    @Override
    public int getCurrentVersion() {
        return 1;
    }

    @Override
    public void writeSnapshot(DataOutputView target) throws IOException {}

    @Override
    public void readSnapshot(int version, DataInputView source, ClassLoader loader) throws IOException {}

    @Override
    public TypeSerializer<T> restoreSerializer() {
        return serializers.get();
    }

    @Override
    public TypeSerializerSchemaCompatibility<T> resolveSchemaCompatibility(TypeSerializerSnapshot<T> stored) {
        return stored.getClass() == getClass()
                ? TypeSerializerSchemaCompatibility.compatibleAsIs()
                : TypeSerializerSchemaCompatibility.incompatible(
                        "it was written under " + stored.getClass().getName() + ".");
    }
}
