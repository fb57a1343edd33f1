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
}
