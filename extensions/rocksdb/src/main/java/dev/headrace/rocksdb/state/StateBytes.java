package dev.headrace.rocksdb.state;

import dev.headrace.datastream.spi.state.StateCodec;
import dev.headrace.memory.DataInputDeserializer;
import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputSerializer;
import dev.headrace.memory.DataOutputView;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/**
 * Serializes what a user puts into keyed state. It is cached as bytes, so that a change to an object counts only if
 * the object is put in again, whether or not it happens to be cached.
 */
final class StateBytes<T> {
    /** For a cell whose value is bytes. */
    static final StateCodec<Object> AS_THEY_ARE = new StateCodec<>() {
        @Override
        public void write(Object value, DataOutputView target) throws IOException {
            target.write((byte[]) value);
        }

        @Override
        public Object read(DataInputView source) throws IOException {
            byte[] bytes = new byte[source.available()];
            source.readFully(bytes);
            return bytes;
        }
    };

    private final String stateName;
    private final StateCodec<T> codec;
    private final DataOutputSerializer out = new DataOutputSerializer(64);
    private final DataInputDeserializer in = new DataInputDeserializer();

    StateBytes(String stateName, StateCodec<T> codec) {
        this.stateName = stateName;
        this.codec = codec;
    }

    StateCodec<T> codec() {
        return codec;
    }

    /** The buffer is valid until the next call. */
    DataOutputSerializer write(T value) {
        out.clear();
        try {
            codec.write(value, out);
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot write to the state \"" + stateName + "\": " + e.getMessage(), e);
        }
        return out;
    }

    /** Overwrites {@code old} if the length is the same, which spares the collector. */
    byte[] write(T value, byte @Nullable [] old) {
        DataOutputSerializer bytes = write(value);
        if (old == null || old.length != bytes.length()) {
            return bytes.getCopyOfBuffer();
        }
        System.arraycopy(bytes.getSharedBuffer(), 0, old, 0, old.length);
        return old;
    }

    T read(byte[] bytes) {
        in.setBuffer(bytes);
        return read(in);
    }

    T read(DataInputView source) {
        try {
            return codec.read(source);
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot read the state \"" + stateName + "\": " + e.getMessage(), e);
        }
    }
}
