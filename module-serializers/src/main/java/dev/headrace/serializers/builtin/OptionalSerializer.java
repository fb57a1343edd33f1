package dev.headrace.serializers.builtin;

import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputView;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An optional: 0 for null, 1 for empty, or 2 and the content. Copied per type by {@code ClassCopies}. */
public class OptionalSerializer extends BuiltinSerializer<Optional<Object>> {
    private static final long serialVersionUID = 1L;

    private final BuiltinSerializer<Object> content;

    OptionalSerializer(SerializerContext context, BuiltinSerializer<Object> content) {
        super(context);
        this.content = content;
    }

    @Override
    @SuppressWarnings("NullableOptional")
    public void serialize(@Nullable Optional<Object> value, DataOutputView target) throws IOException {
        target.write(value == null ? 0 : value.isEmpty() ? 1 : 2);
        if (value != null && value.isPresent()) {
            content.serialize(value.get(), target);
        }
    }

    @Override
    public Optional<Object> deserialize(DataInputView source) throws IOException {
        int state = source.readByte();
        return switch (state) {
            case 0 -> orNull(null);
            case 1 -> Optional.empty();
            case 2 -> Optional.ofNullable(content.deserialize(source));
            default -> throw corrupt("first byte", state);
        };
    }

    @Override
    public void skip(DataInputView source) throws IOException {
        if (source.readByte() == 2) {
            content.skip(source);
        }
    }

    @Override
    @SuppressWarnings("NullableOptional")
    public Optional<Object> copy(@Nullable Optional<Object> value) {
        return value == null || value.isEmpty() ? orNull(value) : Optional.of(content.copy(value.get()));
    }

    @Override
    public boolean isImmutableType() {
        return content.isImmutableType();
    }

    @Override
    @SuppressWarnings("NullableOptional")
    public int weigh(@Nullable Optional<Object> value) {
        return value == null || value.isEmpty() ? 0 : Math.min(HEAVY, HEADER + content.weigh(value.get()));
    }
}
