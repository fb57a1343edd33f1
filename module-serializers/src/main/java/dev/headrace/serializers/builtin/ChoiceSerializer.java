package dev.headrace.serializers.builtin;

import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputView;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** One of a fixed list of constants, written as its position: an enum, or {@code Void} with its empty list. */
public final class ChoiceSerializer extends ImmutableSerializer<Object> {
    private static final long serialVersionUID = 1L;

    private final transient Object[] constants;

    public ChoiceSerializer(SerializerContext context) {
        super(context);
        constants = type.getTypeClass().isEnum() ? type.getTypeClass().getEnumConstants() : new Object[0];
    }

    @Override
    @SuppressWarnings("EnumOrdinal")
    public void serialize(@Nullable Object value, DataOutputView target) throws IOException {
        target.writeVarInt(value == null ? 0 : ((Enum<?>) type.getTypeClass().cast(value)).ordinal() + 1);
    }

    @Override
    public Object deserialize(DataInputView source) throws IOException {
        int position = source.readVarInt();
        if (position < 0 || position > constants.length) {
            throw corrupt("constant number", position);
        }
        return orNull(position == 0 ? null : constants[position - 1]);
    }

    @Override
    public int getLength() {
        return constants.length < 128 ? 1 : VARIABLE_LENGTH;
    }

    @Override
    public int weigh(@Nullable Object value) {
        return value == null || type.getTypeClass().isInstance(value) ? 0 : HEAVY;
    }
}
