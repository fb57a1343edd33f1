package dev.headrace.serializers.containers;

import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputView;
import dev.headrace.serializers.builtin.BuiltinSerializer;
import dev.headrace.serializers.builtin.SerializerContext;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A list, set or queue: its header, then each element. Copied per type by {@code ClassCopies}.
 *
 * <p>It takes {@code Object}, since the JVM remembers one interface per class, and casting each list to
 * {@code Collection} here and to {@code List} in its field would miss that memory every time.
 */
@SuppressWarnings("unchecked")
public class CollectionSerializer extends ContainerSerializer<Object> {
    private static final long serialVersionUID = 1L;

    private static final int ARRAY_LIST = 2;

    private final BuiltinSerializer<Object> element;
    private final boolean takesArrayList;

    CollectionSerializer(SerializerContext context, BuiltinSerializer<Object> element) {
        super(context);
        this.element = element;
        takesArrayList = type.getTypeClass().isAssignableFrom(ArrayList.class);
    }

    @Override
    public void serialize(@Nullable Object collection, DataOutputView target) throws IOException {
        if (collection == null || collection.getClass() != ArrayList.class) {
            serializeAnyKind((Collection<Object>) collection, target);
            return;
        }
        ArrayList<Object> list = (ArrayList<Object>) collection;
        int size = list.size();
        target.write(ARRAY_LIST);
        writeSize(size, target);
        for (int i = 0; i < size; i++) {
            element.serialize(list.get(i), target);
        }
    }

    private void serializeAnyKind(@Nullable Collection<Object> collection, DataOutputView target) throws IOException {
        int left = collection == null ? 0 : collection.size();
        if (writeHeader(collection, left, target) && collection != null) {
            for (Object value : collection) {
                element.serialize(value, target);
                left--;
            }
            requireUnchanged(left);
        }
    }

    @Override
    public Object deserialize(DataInputView source) throws IOException {
        int tag = source.readByte();
        if (tag != ARRAY_LIST || !takesArrayList) {
            return read(tag, source);
        }
        int size = readSize(source, 1);
        if (size < 0) {
            throw corrupt("size", size);
        }
        List<Object> list = new ArrayList<>(Math.min(size, ContainerKind.LARGEST_UNPROVEN));
        for (int i = 0; i < size; i++) {
            list.add(element.deserialize(source));
        }
        return list;
    }

    @Override
    int readElements(ContainerKind kind, Object container, int size, DataInputView source) throws IOException {
        Collection<Object> collection = (Collection<Object>) container;
        Collection<Object> filled = kind.copiesOnWrite() ? new ArrayList<>() : collection;
        for (int i = 0; i < size; i++) {
            filled.add(element.deserialize(source));
        }
        if (kind.copiesOnWrite()) {
            collection.addAll(filled);
        }
        return collection.size();
    }

    @Override
    void skipElement(DataInputView source) throws IOException {
        element.skip(source);
    }

    @Override
    public Object copy(@Nullable Object collection) {
        if (collection == null || collection.getClass() != ArrayList.class) {
            return copyOf(collection, collection == null ? 0 : ((Collection<?>) collection).size());
        }
        ArrayList<Object> list = (ArrayList<Object>) collection;
        List<Object> copy = new ArrayList<>(list.size());
        for (int i = 0; i < list.size(); i++) {
            copy.add(element.copy(list.get(i)));
        }
        return copy;
    }

    @Override
    void copyElements(ContainerKind kind, Object original, Object copy) {
        Collection<Object> from = (Collection<Object>) original;
        Collection<Object> to = (Collection<Object>) copy;
        Collection<Object> filled = kind.copiesOnWrite() ? new ArrayList<>() : to;
        for (Object value : from) {
            filled.add(element.copy(value));
        }
        if (kind.copiesOnWrite()) {
            to.addAll(filled);
        }
        requireUnchanged(from.size() - to.size());
    }

    @Override
    public int weigh(@Nullable Object collection) {
        if (collection == null || collection.getClass() != ArrayList.class || !takesArrayList) {
            return super.weigh(collection);
        }
        ArrayList<Object> list = (ArrayList<Object>) collection;
        int weight = HEADER + weighArray(list.size(), Integer.BYTES);
        for (int i = 0; i < list.size() && weight < HEAVY; i++) {
            weight += element.weigh(list.get(i));
        }
        return Math.min(HEAVY, weight);
    }
}
