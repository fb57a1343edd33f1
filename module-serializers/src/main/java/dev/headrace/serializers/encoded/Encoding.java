package dev.headrace.serializers.encoded;

import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputView;
import dev.headrace.types.EncodedTypeInfo;
import dev.headrace.types.SerializerConfig;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A library's own encoding of one type. It never sees null.
 *
 * <p><b>Thread:</b> any number at once.
 */
public interface Encoding {
    /** One for each library. It has a public constructor without arguments. */
    interface Factory {
        Encoding create(EncodedTypeInfo<?> type, SerializerConfig config);
    }

    interface Reader {
        /** Reads all of the view. */
        Object read(DataInputView frame) throws IOException;
    }

    /** Starts a value of this many bytes. Zero is left for null, and one for a value that is not {@link #covers covered}. */
    static void writeLength(int length, DataOutputView target) throws IOException {
        target.writeVarInt(length + 2);
    }

    /** Whether it writes this value. Any other of the type is written with its class. */
    boolean covers(Object value);

    /** Calls {@link #writeLength}, then writes that many bytes. */
    void write(Object value, DataOutputView target) throws IOException;

    /** Reads the bytes that followed the length, all of them. */
    Object read(DataInputView frame) throws IOException;

    boolean isImmutable();

    /** Is only called for a mutable type. */
    default Object copy(Object value) {
        return value;
    }

    /** About the bytes of heap that an immutable value holds. */
    default long weigh(Object value) {
        return Long.MAX_VALUE;
    }

    /** Bytes that are equal exactly for equal keys, in every JVM. */
    byte[] keyBytes(Object value);

    /** A quicker way to know that two values have the same {@link #keyBytes}. It need not find all. */
    default boolean areKnownEqual(Object first, Object second) {
        return false;
    }

    /** Why {@link #write} may give equal values other bytes, or null if it never does. */
    @Nullable
    String causeOfVariety();

    /** What turns equal values into ones with equal bytes, in spite of {@link #causeOfVariety}; or null. */
    default @Nullable UnaryOperator<Object> uniformSpelling() {
        return null;
    }

    /** What gives a value that was rebuilt from these Java fields the defaults of the fields that were added since. */
    default Consumer<Object> defaultsBeyond(Set<String> storedFields) {
        return rebuilt -> {};
    }

    /** What a snapshot must keep to tell whether, and how, a later version of the class reads the bytes. */
    List<String> layout();

    /**
     * Reads what was written for the class of that name under that layout. Null if it is another type altogether.
     *
     * @throws InvalidTypesException with an account of the differences, if the library's rules do not bridge them
     */
    @Nullable
    Reader readerOf(String storedClass, List<String> storedLayout);
}
