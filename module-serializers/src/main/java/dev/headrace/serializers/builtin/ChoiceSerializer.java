package dev.headrace.serializers.builtin;

import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputView;
import dev.headrace.memory.MalformedDataException;
import dev.headrace.types.TypeInformation;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One of a fixed list of constants, written as its position: an enum, or {@code Void} with its empty list. */
public final class ChoiceSerializer<T> extends ImmutableSerializer<T> {
    private static final long serialVersionUID = 1L;

    private final List<T> constants;

    public ChoiceSerializer(TypeInformation<T> type) {
        super(type);
        constants = type.getTypeClass().isEnum() ? List.of(type.getTypeClass().getEnumConstants()) : List.of();
    }

    @Override
    @SuppressWarnings("EnumOrdinal")
    public void serialize(@Nullable T value, DataOutputView target) throws IOException {
        target.writeVarInt(value == null ? 0 : ((Enum<?>) value).ordinal() + 1);
    }

    @Override
    public T deserialize(DataInputView source) throws IOException {
        int position = source.readVarInt();
        if (position < 0 || position > constants.size()) {
            throw new MalformedDataException(
                    "The data is corrupt: " + type + " has no constant number " + position + ".");
        }
        return orNull(position == 0 ? null : constants.get(position - 1));
    }

    @Override
    public int getLength() {
        return constants.size() < 128 ? 1 : VARIABLE_LENGTH;
    }
}
