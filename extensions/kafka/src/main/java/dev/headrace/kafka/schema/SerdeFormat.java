package dev.headrace.kafka.schema;

import dev.headrace.memory.DataInputDeserializer;
import dev.headrace.memory.DataInputView;
import dev.headrace.memory.MalformedDataException;
import dev.headrace.serializers.BinaryCodec;
import dev.headrace.types.InvalidTypesException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Set;
import java.util.TreeSet;

/** The stored format of {@link HeadraceSerde}: a header, the schema and the value. Those two have their own checksums. */
final class SerdeFormat<T> {
    private static final short MAGIC = 0x484B; // HK
    private static final byte VERSION = 1;
    private static final int HEADER_BYTES = 7;
    // Schemas stay in memory for good, so a topic must not be able to supply them without end.
    private static final int MOST_SCHEMAS = 1000;

    private final BinaryCodec<T> codec;
    private final Set<byte[]> accepted = new TreeSet<>(Arrays::compare);
    private volatile byte[] latest = {};

    SerdeFormat(BinaryCodec<T> codec, byte[][] earlierSchemas) {
        this.codec = codec;
        for (byte[] schema : earlierSchemas) {
            try {
                codec.accept(schema);
            } catch (MalformedDataException e) {
                throw new IllegalArgumentException("An earlier schema cannot be read: " + e.getMessage(), e);
            }
        }
    }

    byte[] schema() {
        return codec.snapshot();
    }

    byte[] write(T element, boolean withSchema) {
        byte[] value = codec.toBytes(element);
        byte[] schema = withSchema ? schema() : new byte[0];
        return ByteBuffer.allocate(HEADER_BYTES + schema.length + value.length)
                .putShort(MAGIC)
                .put(VERSION)
                .putInt(schema.length)
                .put(schema)
                .put(value)
                .array();
    }

    T read(byte[] message) throws MalformedDataException {
        DataInputView in = new DataInputDeserializer(message);
        if (message.length < HEADER_BYTES || in.readShort() != MAGIC) {
            throw new MalformedDataException("The message was not written by a HeadraceSerde.");
        }
        int version = in.readUnsignedByte();
        if (version != VERSION) {
            throw new MalformedDataException("The message has format " + version + ", but this release reads " + VERSION
                    + "; upgrade Headrace.");
        }
        int length = in.readInt();
        int start = in.take(length);
        byte[] known = latest;
        if (length > 0 && !Arrays.equals(message, start, start + length, known, 0, known.length)) {
            accept(Arrays.copyOfRange(message, start, start + length));
        }
        return codec.fromBytes(Arrays.copyOfRange(message, start + length, message.length));
    }

    private synchronized void accept(byte[] schema) throws MalformedDataException {
        if (!accepted.contains(schema)) {
            if (accepted.size() >= MOST_SCHEMAS) {
                throw new MalformedDataException("The messages have more than " + MOST_SCHEMAS + " different schemas.");
            }
            try {
                codec.accept(schema);
            } catch (InvalidTypesException e) {
                throw new MalformedDataException(String.valueOf(e.getMessage()), e);
            }
            accepted.add(schema);
        }
        latest = schema;
    }
}
