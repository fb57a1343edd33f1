package dev.headrace.serializers.builtin;

import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputView;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.TypeSerializer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A list: its size, then each element. It comes back as an {@link ArrayList}. Copied per type by {@link ClassCopies}. */
public final class ListSerializer<E> extends BuiltinSerializer<List<E>> {
    private static final long serialVersionUID = 1L;

    private final TypeSerializer<E> element;

    ListSerializer(TypeInformation<List<E>> type, TypeSerializer<E> element) {
        super(type);
        this.element = element;
    }

    @Override
    public void serialize(@Nullable List<E> list, DataOutputView target) throws IOException {
        if (list == null) {
            writeNull(target);
            return;
        }
        writeSize(list.size(), target);
        for (E value : list) {
            element.serialize(value, target);
        }
    }

    @Override
    public List<E> deserialize(DataInputView source) throws IOException {
        int size = readSize(source, 1);
        if (size < 0) {
            return orNull(null);
        }
        List<E> list = new ArrayList<>(size);
        for (int i = 0; i < size; i++) {
            list.add(element.deserialize(source));
        }
        return list;
    }

    @Override
    public List<E> copy(@Nullable List<E> list) {
        if (list == null) {
            return orNull(null);
        }
        List<E> copy = new ArrayList<>(list.size());
        for (E value : list) {
            copy.add(element.copy(value));
        }
        return copy;
    }
}
