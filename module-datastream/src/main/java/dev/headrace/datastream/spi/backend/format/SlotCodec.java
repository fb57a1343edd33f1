package dev.headrace.datastream.spi.backend.format;

import dev.headrace.datastream.spi.backend.handles.CollisionGuard;
import dev.headrace.datastream.spi.backend.handles.HeapNumberState;
import dev.headrace.datastream.spi.state.Layouts;
import dev.headrace.datastream.spi.state.StateCodec;
import dev.headrace.datastream.state.StateDescriptor;
import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputView;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns what a slot holds for one piece of state, as its handle keeps it, into stored bytes and back. */
public final class SlotCodec {
    // A longer list or map goes on in another entry.
    private static final int LONGEST_RUN = 16 * 1024;

    private final StateFormat format;
    private final StateKind kind;
    private final @Nullable Class<?> numberClass;
    private final StateCodec<Object> first;
    private final StateCodec<Object> last;
    private final CollisionGuard guard;

    public SlotCodec(StateFormat format, StateDescriptor<?, ?> descriptor) {
        this.format = format;
        kind = StateKind.of(descriptor);
        numberClass = kind == StateKind.VALUE ? HeapNumberState.numberClassOf(descriptor) : null;
        first = format.codec(0);
        last = format.valueCodec();
        guard = new CollisionGuard(descriptor);
    }

    public StateFormat format() {
        return format;
    }

    /** Writes all the contents, a list's or a map's elements back to back. */
    public void write(Object contents, DataOutputView target) throws IOException {
        if (kind.hasElements()) {
            for (Object element : elementsOf(contents)) {
                writeElement(element, target);
            }
        } else {
            first.write(numberClass == null ? contents : HeapNumberState.fromCell(contents, numberClass), target);
        }
    }

    public void writeEntries(Object key, StateCodec<Object> keys, Object contents, EntryWriter target)
            throws IOException {
        beginEntry(key, keys, target);
        if (kind.hasElements()) {
            for (Object element : elementsOf(contents)) {
                continueEntry(key, keys, target);
                writeElement(element, target);
            }
        } else {
            write(contents, target);
        }
        target.endEntry();
    }

    public static void beginEntry(Object key, StateCodec<Object> keys, EntryWriter target) throws IOException {
        target.beginKey();
        keys.write(key, target);
        target.beginValue();
    }

    /** To be called before each of a key's elements. */
    public static void continueEntry(Object key, StateCodec<Object> keys, EntryWriter target) throws IOException {
        if (target.valueLength() > LONGEST_RUN) {
            target.endEntry();
            beginEntry(key, keys, target);
        }
    }

    /** A list's elements, or a map's entries. */
    public static Collection<?> elementsOf(Object contents) {
        return contents instanceof Map<?, ?> map ? map.entrySet() : (List<?>) contents;
    }

    public void writeElement(Object element, DataOutputView target) throws IOException {
        if (kind == StateKind.MAP) {
            Map.Entry<?, ?> entry = (Map.Entry<?, ?>) element;
            first.write(entry.getKey(), target);
            last.write(entry.getValue(), target);
        } else {
            first.write(element, target);
        }
    }

    /** Reads all the bytes. Elements are added to the contents so far, which are returned. */
    @SuppressWarnings("unchecked")
    @Nullable
    public Object read(@Nullable Object sofar, DataInputView source, StateFormat.Reading reading) throws IOException {
        StateCodec<Object> codec = reading.parts().get(0);
        if (kind == StateKind.MAP) {
            return readEntries(sofar == null ? new HashMap<>() : (Map<Object, Object>) sofar, source, reading);
        }
        if (kind == StateKind.LIST) {
            List<Object> list = sofar == null ? new ArrayList<>(2) : (List<Object>) sofar;
            while (source.available() > 0) {
                list.add(codec.read(source));
            }
            return list.isEmpty() ? null : list;
        }
        Object value = codec.read(source);
        Layouts.requireEnd(source);
        return numberClass == null ? value : HeapNumberState.toCell(value, numberClass);
    }

    private @Nullable Object readEntries(Map<Object, Object> map, DataInputView source, StateFormat.Reading reading)
            throws IOException {
        while (source.available() > 0) {
            int size = map.size();
            map = guard.put(
                    map,
                    reading.parts().get(0).read(source),
                    reading.parts().get(1).read(source));
            if (map.size() == size && reading.migrates()) {
                throw format.mapKeysMerged();
            }
        }
        return map.isEmpty() ? null : map;
    }
}
