package dev.headrace.serializers.builtin;

import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputView;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.TypeSerializer;
import java.io.IOException;
import java.lang.reflect.Array;
import org.jspecify.annotations.Nullable;

/** An array of objects: its length, then each element. Copied per type by {@link ClassCopies}. */
public final class ObjectArraySerializer<E> extends BuiltinSerializer<E[]> {
    private static final long serialVersionUID = 1L;

    private final TypeSerializer<E> element;

    ObjectArraySerializer(TypeInformation<E[]> type, TypeSerializer<E> element) {
        super(type);
        this.element = element;
    }

    @Override
    public void serialize(E @Nullable [] array, DataOutputView target) throws IOException {
        if (array == null) {
            writeNull(target);
            return;
        }
        writeSize(array.length, target);
        for (E value : array) {
            element.serialize(value, target);
        }
    }

    @Override
    public E[] deserialize(DataInputView source) throws IOException {
        int length = readSize(source, 1);
        if (length < 0) {
            return orNull(null);
        }
        @SuppressWarnings("unchecked")
        E[] array = (E[]) Array.newInstance(type.getTypeClass().componentType(), length);
        for (int i = 0; i < length; i++) {
            array[i] = element.deserialize(source);
        }
        return array;
    }

    @Override
    public E[] copy(E @Nullable [] array) {
        if (array == null) {
            return orNull(null);
        }
        E[] copy = array.clone();
        for (int i = 0; i < copy.length; i++) {
            copy[i] = element.copy(copy[i]);
        }
        return copy;
    }
}
