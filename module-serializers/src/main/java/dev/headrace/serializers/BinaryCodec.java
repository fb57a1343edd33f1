package dev.headrace.serializers;

import dev.headrace.memory.DataInputDeserializer;
import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputSerializer;
import dev.headrace.memory.LittleEndian;
import dev.headrace.memory.MalformedDataException;
import dev.headrace.serializers.builtin.BuiltinSerializer;
import dev.headrace.serializers.builtin.Pool;
import dev.headrace.serializers.schema.KnownSchemas;
import dev.headrace.serializers.schema.Schemas;
import dev.headrace.types.SerializerConfig;
import dev.headrace.types.TypeHint;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.TypeSerializerSnapshot;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * Turns a value into a {@code byte[]} that can be stored, and back: {@code BinaryCodec.of(Order.class).toBytes(order)}.
 *
 * <p>The bytes carry a fingerprint of the schema, not the schema. Store {@link #snapshot} once beside them, and give it
 * to {@link #accept} in a later version of the program, whose classes may have changed.
 *
 * <p><b>Thread:</b> any number at once.
 */
public final class BinaryCodec<T> {
    private static final short MAGIC = 0x4852; // HR
    private static final int VERSION = 1;
    private static final int LARGEST_KEPT_BUFFER = 1 << 20;

    private final BuiltinSerializer<T> serializer;
    private final long fingerprint;
    private final Pool<DataOutputSerializer> buffers = new Pool<>(() -> new DataOutputSerializer(512));
    private volatile @Nullable Snapshot latest;

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Snapshot(long revision, byte[] bytes) {}

    private BinaryCodec(TypeInformation<T> type, SerializerConfig config) {
        serializer = (BuiltinSerializer<T>) config.serializerFor(type);
        fingerprint = Schemas.of(serializer.context()).fingerprint();
    }

    public static <T> BinaryCodec<T> of(Class<T> type) {
        return of(TypeInformation.of(type));
    }

    public static <T> BinaryCodec<T> of(TypeHint<T> type) {
        return of(type.getTypeInfo());
    }

    public static <T> BinaryCodec<T> of(TypeInformation<T> type) {
        return of(type, new SerializerConfig());
    }

    public static <T> BinaryCodec<T> of(TypeInformation<T> type, SerializerConfig config) {
        return new BinaryCodec<>(type, config);
    }

    /** The bytes of a value, which may be null. */
    public byte[] toBytes(T value) {
        DataOutputSerializer out = buffers.borrow();
        out.clear();
        try {
            out.writeShort(MAGIC);
            out.write(VERSION);
            out.writeLong(fingerprint);
            serializer.serialize(value, out);
            out.writeInt(checksum(out.getSharedBuffer(), out.length()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        byte[] bytes = out.getCopyOfBuffer();
        if (bytes.length <= LARGEST_KEPT_BUFFER) {
            buffers.giveBack(out);
        }
        return bytes;
    }

    /** Reads what {@link #toBytes} wrote, under this schema or that of an accepted snapshot. */
    @SuppressWarnings("unchecked")
    public T fromBytes(byte[] bytes) throws MalformedDataException {
        int length = Math.max(0, bytes.length - Integer.BYTES);
        DataInputView in = new DataInputDeserializer(bytes, 0, length);
        if (in.readShort() != MAGIC) {
            throw new MalformedDataException("The data was not written by a BinaryCodec.");
        }
        int version = in.readUnsignedByte();
        if (version != VERSION) {
            throw new MalformedDataException(
                    "The data has format " + version + ", but this release reads " + VERSION + "; upgrade Headrace.");
        }
        if (Integer.reverseBytes(LittleEndian.getInt(bytes, length)) != checksum(bytes, length)) {
            throw new MalformedDataException("The data is truncated or corrupt: its checksum does not match.");
        }
        long stored = in.readLong();
        T value;
        try {
            value = stored == fingerprint
                    ? serializer.deserialize(in)
                    : (T) serializer.context().readerFor(stored).deserialize(in);
        } catch (IOException e) {
            throw malformed(e);
        }
        if (in.available() > 0) {
            throw new MalformedDataException("The data is corrupt: " + in.available() + " bytes follow the value.");
        }
        return value;
    }

    /** The schema of the values written so far. Take it after writing them; that is cheap enough to do for each. */
    public byte[] snapshot() {
        long revision = KnownSchemas.revision();
        Snapshot known = latest;
        if (known == null || known.revision() != revision) {
            known = new Snapshot(revision, writeSnapshot());
            latest = known;
        }
        return known.bytes().clone();
    }

    private byte[] writeSnapshot() {
        DataOutputSerializer out = new DataOutputSerializer(512);
        try {
            TypeSerializerSnapshot.writeVersionedSnapshot(out, serializer.snapshotConfiguration());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return out.getCopyOfBuffer();
    }

    /**
     * From now on, also reads the values that were written under an earlier {@link #snapshot}. Returns this codec.
     *
     * @throws dev.headrace.types.InvalidTypesException with an account of the differences, if they cannot be migrated
     */
    public BinaryCodec<T> accept(byte[] snapshot) throws MalformedDataException {
        try {
            // The snapshot of a custom serializer names a class, which bytes that are distrusted must not.
            ClassLoader loader = serializer.context().config().getRestriction() == null
                    ? serializer.context().home().getClassLoader()
                    : ClassLoader.getPlatformClassLoader();
            serializer.readerFor(
                    TypeSerializerSnapshot.readVersionedSnapshot(new DataInputDeserializer(snapshot), loader));
        } catch (IOException e) {
            throw malformed(e);
        }
        return this;
    }

    private static MalformedDataException malformed(IOException e) {
        return e instanceof MalformedDataException already ? already : new MalformedDataException(e.toString(), e);
    }

    private static int checksum(byte[] bytes, int length) {
        CRC32C crc = new CRC32C();
        crc.update(bytes, 0, length);
        return (int) crc.getValue();
    }
}
