package dev.headrace.serializers.encoded;

import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputSerializer;
import dev.headrace.types.InvalidTypesException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.zip.CRC32C;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import org.jspecify.annotations.Nullable;

/**
 * For values whose class does not say what their schema is. Each carries its own, deflated, since it may be read in a
 * JVM that has seen no other. A schema is packed and parsed once.
 *
 * <p><b>Thread:</b> any number at once.
 *
 * @param <S> the library's class of schemas
 * @param <F> what is worked out from one
 */
public final class CarriedSchemas<S, F> {
    private static final int MOST_KEPT = 1_000;
    private static final int LARGEST_SCHEMA = 16 << 20;

    /** {@code header} is a checksum, a length and the deflated schema. */
    @SuppressWarnings("ArrayRecordComponent")
    public record Entry<F>(byte[] header, F form) {}

    /** A library's own comparison of schemas is slow, and overlooks parts of them. */
    private record Instance(Object schema) {
        @Override
        @SuppressWarnings("ReferenceEquality")
        public boolean equals(@Nullable Object other) {
            return other instanceof Instance that && schema == that.schema;
        }

        @Override
        public int hashCode() {
            return System.identityHashCode(schema);
        }
    }

    private final Function<S, byte[]> printer;
    private final Function<byte[], S> parser;
    private final Function<S, F> compiler;
    private final Map<Instance, Entry<F>> byInstance = new ConcurrentHashMap<>();
    private final Map<Integer, Entry<F>> byChecksum = new ConcurrentHashMap<>();

    public CarriedSchemas(Function<S, byte[]> printer, Function<byte[], S> parser, Function<S, F> compiler) {
        this.printer = printer;
        this.parser = parser;
        this.compiler = compiler;
    }

    /** From now on, bytes with this schema are read with this instance of it. */
    public Entry<F> entryOf(S schema) {
        Entry<F> known = byInstance.get(new Instance(schema));
        return known != null ? known : keep(schema, pack(printer.apply(schema)));
    }

    /** Consumes a header. */
    public F read(DataInputView source) throws IOException {
        int start = source.take(0);
        Entry<F> known = byChecksum.get(source.readInt());
        int length = source.readVarInt();
        int packed = source.take(length);
        byte[] bytes = source.array();
        if (known != null && Arrays.equals(bytes, start, packed + length, known.header, 0, known.header.length)) {
            return known.form;
        }
        try (InputStream text = new InflaterInputStream(new ByteArrayInputStream(bytes, packed, length))) {
            S schema = parser.apply(text.readNBytes(LARGEST_SCHEMA));
            return keep(schema, Arrays.copyOfRange(bytes, start, packed + length)).form;
        }
    }

    private Entry<F> keep(S schema, byte[] header) {
        if (byInstance.size() >= MOST_KEPT) {
            byInstance.clear();
            byChecksum.clear();
        }
        Entry<F> entry = new Entry<>(header, compiler.apply(schema));
        byInstance.put(new Instance(schema), entry);
        byChecksum.put(ByteBuffer.wrap(header).getInt(), entry);
        return entry;
    }

    private static byte[] pack(byte[] text) {
        if (text.length > LARGEST_SCHEMA) {
            throw new InvalidTypesException("A schema of " + text.length + " bytes is over the limit of 16 MB.");
        }
        try {
            ByteArrayOutputStream packed = new ByteArrayOutputStream();
            try (OutputStream deflating = new DeflaterOutputStream(packed)) {
                deflating.write(text);
            }
            CRC32C checksum = new CRC32C();
            checksum.update(text);
            DataOutputSerializer header = new DataOutputSerializer(packed.size() + 16);
            header.writeInt((int) checksum.getValue());
            header.writeVarInt(packed.size());
            header.write(packed.toByteArray());
            return header.getCopyOfBuffer();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
