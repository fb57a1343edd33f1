package dev.headrace.flink.types;

import java.io.IOException;
import java.io.Serializable;
import org.apache.flink.api.common.serialization.SerializerConfig;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.TypeSerializerSnapshot;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.jspecify.annotations.Nullable;

/** The type of what the runner passes between Flink operators. Its values are never copied, and never stored. */
public final class PassingType<T> extends WholeTypeInfo<T> {
    private static final long serialVersionUID = 1L;

    private final @Nullable Wire<T> wire;

    /** Without a wire, values can only pass between operators that Flink has chained. */
    public PassingType(Class<T> type, @Nullable Wire<T> wire) {
        super(type);
        this.wire = wire;
    }

    @Override
    public boolean isKeyType() {
        return false;
    }

    @Override
    public TypeSerializer<T> createSerializer(SerializerConfig ignored) {
        return new Serializer<>(this);
    }

    private Wire<T> wire() {
        if (wire == null) {
            throw new IllegalStateException("Flink has separated operators that Headrace needs in one task.");
        }
        return wire;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PassingType<?> that && getTypeClass() == that.getTypeClass();
    }

    @Override
    public int hashCode() {
        return getTypeClass().hashCode();
    }

    @Override
    public String toString() {
        return getTypeClass().getSimpleName();
    }

    /** How values cross the network. */
    public interface Wire<T> extends Serializable {
        void write(T value, DataOutputView target) throws IOException;

        T read(DataInputView source) throws IOException;
    }

    private static final class Serializer<T> extends FreshValueSerializer<T> {
        private static final long serialVersionUID = 1L;

        private final PassingType<T> type;

        Serializer(PassingType<T> type) {
            this.type = type;
        }

        @Override
        public boolean isImmutableType() {
            return true;
        }

        @Override
        public TypeSerializer<T> duplicate() {
            return this;
        }

        @Override
        public T copy(T value) {
            return value;
        }

        @Override
        public void serialize(T value, DataOutputView target) throws IOException {
            type.wire().write(value, target);
        }

        @Override
        public T deserialize(DataInputView source) throws IOException {
            return type.wire().read(source);
        }

        @Override
        public void copy(DataInputView source, DataOutputView target) throws IOException {
            serialize(deserialize(source), target);
        }

        @Override
        public TypeSerializerSnapshot<T> snapshotConfiguration() {
            throw new UnsupportedOperationException("A " + type + " is never stored.");
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Serializer<?> that && type.equals(that.type);
        }

        @Override
        public int hashCode() {
            return type.hashCode();
        }
    }
}
