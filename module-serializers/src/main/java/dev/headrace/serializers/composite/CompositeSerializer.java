package dev.headrace.serializers.composite;

import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputView;
import dev.headrace.memory.MalformedDataException;
import dev.headrace.serializers.builtin.BuiltinSerializer;
import dev.headrace.types.InvalidTypesException;
import dev.headrace.types.TypeInformation;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The superclass of generated serializers. It handles the rare cases, so that the generated code is straight. */
abstract class CompositeSerializer<T> extends BuiltinSerializer<T> {
    private static final long serialVersionUID = 1L;

    private final int length;
    private final boolean immutable;

    CompositeSerializer(TypeInformation<T> type, int length, boolean immutable) {
        super(type);
        this.length = length;
        this.immutable = immutable;
    }

    @Override
    public final int getLength() {
        return length;
    }

    @Override
    public final boolean isImmutableType() {
        return immutable;
    }

    /** Whether the generated code does not cover the value: it is null or of another class. */
    static boolean isIrregular(@Nullable Object value, Class<?> expected) {
        return value == null || value.getClass() != expected;
    }

    /** Whether the next value in the view was written by {@link #serializeIrregular}. */
    static boolean isIrregular(DataInputView source) throws IOException {
        return (source.peek() & 1) == 0;
    }

    final void serializeIrregular(@Nullable Object value, DataOutputView target) throws IOException {
        if (value != null) {
            throw wrongClass(value);
        }
        // Padded, so that a type with a fixed length keeps it.
        int start = target.claim(nullLength());
        Arrays.fill(target.array(), start, start + nullLength(), (byte) 0);
    }

    final @Nullable Object deserializeIrregular(DataInputView source) throws IOException {
        if (source.peek() != 0) {
            throw new MalformedDataException(
                    "The data is corrupt: no " + type + " starts with the byte " + source.peek() + ".");
        }
        source.skipBytesToRead(nullLength());
        return null;
    }

    final @Nullable Object copyIrregular(@Nullable Object value) {
        if (value != null) {
            throw wrongClass(value);
        }
        return null;
    }

    private int nullLength() {
        return Math.max(1, length);
    }

    private InvalidTypesException wrongClass(Object value) {
        return new InvalidTypesException("A " + value.getClass().getName() + " was given where the type is " + type
                + "; declare the value's own class.");
    }
}
