package dev.headrace.flink.types;

import dev.headrace.memory.DataInputDeserializer;
import dev.headrace.memory.DataOutputSerializer;
import dev.headrace.network.SpanningRecordDeserializer;
import dev.headrace.types.TypeSerializer;
import java.io.IOException;
import org.apache.flink.api.common.typeutils.TypeSerializerSnapshot;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.jspecify.annotations.Nullable;

/**
 * One of our serializers behind Flink's contract. A value is its length and then our bytes, since ours read from an
 * array and Flink's views are streams.
 *
 * <p><b>Thread:</b> one at a time; Flink makes duplicates for others.
 */
final class GeneratedSerializer<T> extends FreshValueSerializer<T> {
    private static final long serialVersionUID = 1L;
    private static final int FIRST_SCRATCH = 256;
    private static final int LARGEST_KEPT_SCRATCH = 1 << 20;

    private final TypeSerializer<T> serializer;
    private final @Nullable GeneratedTypeInfo<T> type;
    private final transient @Nullable GeneratedSnapshot<T> origin;
    private transient @Nullable DataOutputSerializer output;
    private transient @Nullable DataInputDeserializer input;

    /** It comes from a type, or else from a snapshot, and then equals only its duplicates. */
    GeneratedSerializer(
            TypeSerializer<T> serializer, @Nullable GeneratedTypeInfo<T> type, @Nullable GeneratedSnapshot<T> origin) {
        this.origin = origin;
        this.type = type;
        this.serializer = serializer;
    }

    @Override
    public boolean isImmutableType() {
        return serializer.isImmutableType();
    }

    @Override
    public GeneratedSerializer<T> duplicate() {
        return new GeneratedSerializer<>(serializer.duplicate(), type, origin);
    }

    @Override
    public T copy(T value) {
        return serializer.copy(value);
    }

    @Override
    public void serialize(T value, DataOutputView target) throws IOException {
        DataOutputSerializer bytes = output != null ? output : new DataOutputSerializer(FIRST_SCRATCH);
        bytes.clear();
        serializer.serialize(value, bytes);
        SizedBytes.write(bytes.getSharedBuffer(), bytes.length(), target);
        output = bytes.length() > LARGEST_KEPT_SCRATCH ? null : bytes;
    }

    @Override
    public T deserialize(DataInputView source) throws IOException {
        DataInputDeserializer bytes = input != null ? input : new DataInputDeserializer(new byte[FIRST_SCRATCH]);
        int length = SizedBytes.readLength(source);
        bytes.setBuffer(SizedBytes.read(source, length, bytes.array()), 0, length);
        T value = serializer.deserialize(bytes);
        SpanningRecordDeserializer.requireConsumed(bytes, serializer);
        input = length > LARGEST_KEPT_SCRATCH ? null : bytes;
        return value;
    }

    @Override
    public void copy(DataInputView source, DataOutputView target) throws IOException {
        int length = SizedBytes.readLength(source);
        SizedBytes.write(SizedBytes.read(source, length, new byte[0]), length, target);
    }

    @Override
    public TypeSerializerSnapshot<T> snapshotConfiguration() {
        // RocksDB keeps the old bytes of state that no function has asked for, and describes them by this.
        return origin != null ? origin : new GeneratedSnapshot<>(serializer.snapshotConfiguration());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof GeneratedSerializer<?> that
                && (type == null ? serializer.equals(that.serializer) : type.equals(that.type));
    }

    @Override
    public int hashCode() {
        return (type == null ? serializer : type).hashCode();
    }
}
