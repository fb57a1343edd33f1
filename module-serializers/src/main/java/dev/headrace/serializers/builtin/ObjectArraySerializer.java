package dev.headrace.serializers.builtin;

import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputView;
import java.io.IOException;
import java.lang.reflect.Array;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** An array of objects: its length, then each element. Copied per type by {@code ClassCopies}. */
public class ObjectArraySerializer extends BuiltinSerializer<Object[]> {
    private static final long serialVersionUID = 1L;

    /** Nested arrays could each claim all the remaining bytes, so a long one grows as its elements arrive. */
    private static final int LARGEST_UNPROVEN = 1 << 10;

    private final BuiltinSerializer<Object> element;

    ObjectArraySerializer(SerializerContext context, BuiltinSerializer<Object> element) {
        super(context);
        this.element = element;
    }

    @Override
    public void serialize(Object @Nullable [] array, DataOutputView target) throws IOException {
        if (array == null) {
            writeNull(target);
            return;
        }
        writeSize(array.length, target);
        for (Object value : array) {
            element.serialize(value, target);
        }
    }

    @Override
    public Object[] deserialize(DataInputView source) throws IOException {
        int length = readSize(source, 1);
        if (length < 0) {
            return orNull(null);
        }
        Object[] array = newArray(Math.min(length, LARGEST_UNPROVEN));
        for (int i = 0; i < length; i++) {
            if (i == array.length) {
                array = Arrays.copyOf(array, (int) Math.min(length, 8L * i));
            }
            array[i] = element.deserialize(source);
        }
        return array;
    }

    @Override
    public void skip(DataInputView source) throws IOException {
        for (int left = readSize(source, 1); left > 0; left--) {
            element.skip(source);
        }
    }

    @Override
    public Object[] copy(Object @Nullable [] array) {
        if (array == null) {
            return orNull(null);
        }
        Object[] copy = newArray(array.length);
        for (int i = 0; i < copy.length; i++) {
            copy[i] = element.copy(array[i]);
        }
        return copy;
    }

    @Override
    public int weigh(Object @Nullable [] array) {
        if (array == null) {
            return 0;
        }
        int weight = weighArray(array.length, Integer.BYTES);
        for (int i = 0; i < array.length && weight < HEAVY; i++) {
            weight += element.weigh(array[i]);
        }
        return Math.min(HEAVY, weight);
    }

    private Object[] newArray(int length) {
        return (Object[]) Array.newInstance(type.getTypeClass().componentType(), length);
    }
}
