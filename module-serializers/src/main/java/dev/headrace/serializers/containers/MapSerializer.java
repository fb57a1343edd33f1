package dev.headrace.serializers.containers;

import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputView;
import dev.headrace.serializers.builtin.SerializerContext;
import dev.headrace.types.TypeSerializer;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A map: its header, then each key and its value. Copied per type by {@code ClassCopies}. */
public class MapSerializer extends ContainerSerializer<Map<Object, Object>> {
    private static final long serialVersionUID = 1L;

    private final TypeSerializer<Object> keys;
    private final TypeSerializer<Object> values;

    MapSerializer(SerializerContext context, TypeSerializer<Object> keys, TypeSerializer<Object> values) {
        super(context);
        this.keys = keys;
        this.values = values;
    }

    @Override
    public void serialize(@Nullable Map<Object, Object> map, DataOutputView target) throws IOException {
        int left = map == null ? 0 : map.size();
        if (writeHeader(map, left, target) && map != null) {
            for (Map.Entry<Object, Object> entry : map.entrySet()) {
                keys.serialize(entry.getKey(), target);
                values.serialize(entry.getValue(), target);
                left--;
            }
            requireUnchanged(left);
        }
    }

    @Override
    public Map<Object, Object> deserialize(DataInputView source) throws IOException {
        return read(source.readByte(), source);
    }

    @Override
    int readElements(ContainerKind kind, Map<Object, Object> map, int size, DataInputView source) throws IOException {
        for (int i = 0; i < size; i++) {
            map.put(keys.deserialize(source), values.deserialize(source));
        }
        return map.size();
    }

    @Override
    void skipElement(DataInputView source) throws IOException {
        keys.skip(source);
        values.skip(source);
    }

    @Override
    public Map<Object, Object> copy(@Nullable Map<Object, Object> map) {
        return copyOf(map, map == null ? 0 : map.size());
    }

    @Override
    void copyElements(ContainerKind kind, Map<Object, Object> from, Map<Object, Object> to) {
        for (Map.Entry<Object, Object> entry : from.entrySet()) {
            to.put(keys.copy(entry.getKey()), values.copy(entry.getValue()));
        }
        requireUnchanged(from.size() - to.size());
    }
}
