package dev.headrace.serializers.builtin;

import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputView;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Strings, as {@link DataOutputView#writeString} writes them. */
public final class StringSerializer extends ImmutableSerializer<String> {
    private static final long serialVersionUID = 1L;

    public StringSerializer(SerializerContext context) {
        super(context);
    }

    @Override
    public void serialize(@Nullable String value, DataOutputView target) throws IOException {
        target.writeString(value);
    }

    @Override
    public String deserialize(DataInputView source) throws IOException {
        return orNull(source.readString());
    }

    @Override
    public void skip(DataInputView source) throws IOException {
        source.skipString();
    }

    /** As if it were Latin-1, which is at worst half the truth. */
    @Override
    public int weigh(@Nullable String value) {
        return value == null ? 0 : 2 * HEADER + Math.min(HEAVY - 2 * HEADER, value.length());
    }
}
