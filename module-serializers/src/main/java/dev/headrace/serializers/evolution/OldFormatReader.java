package dev.headrace.serializers.evolution;

import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputView;
import dev.headrace.serializers.builtin.BuiltinSerializer;
import dev.headrace.serializers.builtin.SerializerContext;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Reads bytes of an earlier format as values of today's type, and cannot write. */
final class OldFormatReader extends BuiltinSerializer<Object> {
    private static final long serialVersionUID = 1L;

    interface Reading {
        @Nullable
        Object read(DataInputView source) throws IOException;
    }

    private final transient Reading reading;

    OldFormatReader(SerializerContext context, Reading reading) {
        super(context);
        this.reading = reading;
    }

    @Override
    public Object deserialize(DataInputView source) throws IOException {
        try {
            return orNull(reading.read(source));
        } catch (RuntimeException e) {
            throw rejected(e);
        }
    }

    @Override
    public void serialize(Object value, DataOutputView target) {
        throw new UnsupportedOperationException(
                "This reads an earlier format of " + type + "; write with the current serializer.");
    }

    @Override
    public Object copy(Object value) {
        return context.part(type, "").copy(value);
    }
}
