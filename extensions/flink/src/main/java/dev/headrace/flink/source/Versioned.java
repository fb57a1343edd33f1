package dev.headrace.flink.source;

import dev.headrace.flink.state.Blocks;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import org.apache.flink.core.io.SimpleVersionedSerializer;

/** A value as {@link Blocks}, which carry the version that counts. */
record Versioned<T>(Writer<T> writer, Reader<T> reader) implements SimpleVersionedSerializer<T> {
    @Override
    public int getVersion() {
        return 1;
    }

    @Override
    public byte[] serialize(T value) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (DataOutputStream target = Blocks.writeTo(new DataOutputStream(bytes))) {
            writer.write(value, target);
        }
        return bytes.toByteArray();
    }

    @Override
    public T deserialize(int version, byte[] bytes) throws IOException {
        try (DataInputStream source = Blocks.readFrom(new DataInputStream(new ByteArrayInputStream(bytes)))) {
            return reader.read(source);
        }
    }

    interface Writer<T> {
        void write(T value, DataOutput target) throws IOException;
    }

    interface Reader<T> {
        T read(DataInput source) throws IOException;
    }
}
