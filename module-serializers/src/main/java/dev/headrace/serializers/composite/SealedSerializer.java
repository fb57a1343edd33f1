package dev.headrace.serializers.composite;

import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputView;
import dev.headrace.serializers.builtin.BuiltinSerializer;
import dev.headrace.serializers.builtin.SerializerContext;
import dev.headrace.types.InvalidTypesException;
import dev.headrace.types.TypeSerializer;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A value of a sealed type: the number of its subtype, from 1, then the value. Copied per type by {@code ClassCopies}. */
public class SealedSerializer extends BuiltinSerializer<Object> {
    private static final long serialVersionUID = 1L;

    private final Class<?>[] classes;
    private final BuiltinSerializer<Object>[] subtypes;

    SealedSerializer(SerializerContext context, BuiltinSerializer<Object>[] subtypes) {
        super(context);
        this.subtypes = subtypes;
        classes = new Class<?>[subtypes.length];
        for (int i = 0; i < classes.length; i++) {
            classes[i] = subtypes[i].context().type().getTypeClass();
        }
    }

    @Override
    public void serialize(@Nullable Object value, DataOutputView target) throws IOException {
        if (value == null) {
            writeNull(target);
            return;
        }
        int index = indexOf(value);
        target.writeVarInt(index + 1);
        subtypes[index].serialize(value, target);
    }

    private int indexOf(Object value) {
        Class<?> actual = value.getClass();
        for (int i = 0; i < classes.length; i++) {
            if (classes[i] == actual) {
                return i;
            }
        }
        for (int i = 0; i < classes.length; i++) {
            if (classes[i].isInstance(value)) {
                return i;
            }
        }
        throw new InvalidTypesException("A " + actual.getName() + " was given where the type is " + type + ".");
    }

    @Override
    public Object deserialize(DataInputView source) throws IOException {
        int number = readNumber(source);
        return number == 0 ? orNull(null) : subtypes[number - 1].deserialize(source);
    }

    @Override
    public void skip(DataInputView source) throws IOException {
        int number = readNumber(source);
        if (number > 0) {
            subtypes[number - 1].skip(source);
        }
    }

    private int readNumber(DataInputView source) throws IOException {
        int number = source.readVarInt();
        if (number < 0 || number > subtypes.length) {
            throw corrupt("subtype number", number);
        }
        return number;
    }

    @Override
    public Object copy(@Nullable Object value) {
        return value == null ? orNull(null) : subtypes[indexOf(value)].copy(value);
    }

    @Override
    public boolean isImmutableType() {
        return Arrays.stream(subtypes).allMatch(TypeSerializer::isImmutableType);
    }

    @Override
    public int weigh(@Nullable Object value) {
        return value == null ? 0 : subtypes[indexOf(value)].weigh(value);
    }
}
