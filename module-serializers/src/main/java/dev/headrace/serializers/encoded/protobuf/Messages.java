package dev.headrace.serializers.encoded.protobuf;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.CodedOutputStream;
import com.google.protobuf.ExtensionRegistryLite;
import com.google.protobuf.MessageLite;
import com.google.protobuf.Parser;
import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputView;
import dev.headrace.serializers.encoded.Encoding;
import dev.headrace.types.InvalidTypesException;
import dev.headrace.types.SerializerConfig;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/** What all messages share: a header that says how to parse one, then its deterministic wire form. They never change. */
abstract class Messages implements Encoding {
    /** The heap that a message takes besides its content, with the objects of a few fields. */
    static final int OVERHEAD = 128;

    private static final int HEAP_PER_BYTE = 8;

    final Class<?> type;
    private final int maxDepth;

    Messages(Class<?> type, SerializerConfig config) {
        this.type = type;
        maxDepth = config.getMaxDepth();
    }

    static MessageLite defaultInstanceOf(Class<?> type) {
        try {
            return (MessageLite) type.getMethod("getDefaultInstance").invoke(null);
        } catch (ReflectiveOperationException e) {
            throw new InvalidTypesException(
                    "Cannot serialize " + type.getName() + ": " + e.getMessage() + ". If it is in a named module, "
                            + "export its package.",
                    e);
        }
    }

    abstract byte[] headerOf(MessageLite message) throws IOException;

    @Override
    public final boolean covers(Object value) {
        return value.getClass() == type;
    }

    @Override
    public final void write(Object value, DataOutputView target) throws IOException {
        MessageLite message = (MessageLite) value;
        byte[] header = headerOf(message);
        int size = message.getSerializedSize();
        Encoding.writeLength(header.length + size, target);
        target.write(header);
        int start = target.claim(size);
        writeTo(message, target.array(), start, size);
    }

    private static void writeTo(MessageLite message, byte[] bytes, int start, int size) throws IOException {
        CodedOutputStream out = CodedOutputStream.newInstance(bytes, start, size);
        out.useDeterministicSerialization();
        message.writeTo(out);
        out.checkNoSpaceLeft();
    }

    /** Takes a message that lacks a required field too, as it was written. */
    final Object parse(Parser<?> parser, ExtensionRegistryLite extensions, DataInputView frame) throws IOException {
        int length = frame.available();
        CodedInputStream in = CodedInputStream.newInstance(frame.array(), frame.take(length), length);
        in.setRecursionLimit(maxDepth);
        Object message = parser.parsePartialFrom(in, extensions);
        in.checkLastTagWas(0);
        return message;
    }

    @Override
    public final boolean isImmutable() {
        return true;
    }

    @Override
    public long weigh(Object value) {
        return OVERHEAD + (long) HEAP_PER_BYTE * ((MessageLite) value).getSerializedSize();
    }

    @Override
    public byte[] keyBytes(Object value) {
        MessageLite message = (MessageLite) value;
        byte[] bytes = new byte[message.getSerializedSize()];
        try {
            writeTo(message, bytes, 0, bytes.length);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes;
    }

    @Override
    public final boolean areKnownEqual(Object first, Object second) {
        return first.equals(second);
    }

    @Override
    public @Nullable String causeOfVariety() {
        return null;
    }
}
