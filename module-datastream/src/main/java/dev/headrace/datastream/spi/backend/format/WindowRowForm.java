package dev.headrace.datastream.spi.backend.format;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.spi.backend.BackendContext;
import dev.headrace.datastream.spi.backend.handles.Expiry;
import dev.headrace.datastream.spi.backend.handles.Rows;
import dev.headrace.datastream.spi.backend.handles.StateRegistry;
import dev.headrace.datastream.spi.snapshot.StateHeader;
import dev.headrace.datastream.spi.state.IncompatibleStateException;
import dev.headrace.datastream.spi.state.Layouts;
import dev.headrace.datastream.spi.state.StateCodec;
import dev.headrace.datastream.spi.support.Nulls;
import dev.headrace.datastream.state.StateDescriptor;
import dev.headrace.memory.DataInputDeserializer;
import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputSerializer;
import dev.headrace.memory.DataOutputView;
import dev.headrace.memory.MalformedDataException;
import dev.headrace.types.InvalidTypesException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Stores the rows of {@link WindowRows}. A trigger describes its state only when it uses it, so a restored row keeps
 * bytes until then. Each value therefore carries an id that stands for its state's header, and the table's header lists
 * all ids that were ever used.
 */
final class WindowRowForm implements Form, StateCodec<Object>, StateRegistry.Listener {
    /** What a slot holds while its state is not yet described. */
    @SuppressWarnings("ArrayRecordComponent")
    record Unread(long id, byte[] bytes) {}

    private final BackendContext context;
    private final StateRegistry registry;
    private final Map<Integer, StateDescriptor<?, ?>> descriptorBySlot = new LinkedHashMap<>();
    private final Map<Integer, Current> currentBySlot = new HashMap<>();
    // Headers with one id differ in the classes that were met inside the values.
    private final Map<Long, List<StateHeader>> storedById = new LinkedHashMap<>();
    private final Map<Long, StateFormat.Reading> readingById = new HashMap<>();
    private final Map<Long, Integer> slotById = new HashMap<>();
    private @Nullable DataOutputSerializer buffer;

    private record Current(long id, SlotCodec codec) {}

    WindowRowForm(BackendContext context) {
        this.context = context;
        registry = new StateRegistry(context, this);
    }

    StateRegistry registry() {
        return registry;
    }

    @Override
    public void described(StateDescriptor<?, ?> descriptor, int slot, @Nullable Expiry expiry) {
        descriptorBySlot.put(slot, descriptor);
    }

    private Current current(int slot) throws IOException {
        Current current = currentBySlot.get(slot);
        if (current == null) {
            StateDescriptor<?, ?> descriptor = requireNonNull(descriptorBySlot.get(slot));
            StateFormat format = StateFormat.ofKeyed(context, null, descriptor);
            current = new Current(idOf(format.header()), new SlotCodec(format, descriptor));
            currentBySlot.put(slot, current);
            slotById.put(current.id(), slot);
        }
        return current;
    }

    /** FNV-1a, so that subtasks agree on ids without meeting. */
    private static long idOf(StateHeader header) throws IOException {
        DataOutputSerializer bytes = new DataOutputSerializer(256);
        bytes.writeString(header.name());
        bytes.write(shapeOf(0, header).payload());
        long id = 0xCBF29CE484222325L;
        for (byte next : bytes.getCopyOfBuffer()) {
            id = (id ^ (next & 0xFF)) * 0x100000001B3L;
        }
        return id;
    }

    /** The slot's state must have been described. */
    Object contentsOf(Unread unread, int slot) {
        try {
            return read(unread.id(), slot, new DataInputDeserializer(unread.bytes()));
        } catch (IOException | InvalidTypesException e) {
            throw IncompatibleStateException.unreadable(
                    requireNonNull(descriptorBySlot.get(slot)).getName(), e);
        }
    }

    private Object read(long id, int slot, DataInputView source) throws IOException {
        SlotCodec codec = current(slot).codec();
        StateFormat.Reading reading = readingById.get(id);
        if (reading == null) {
            reading = codec.format().ownReading();
            for (StateHeader header : storedById.getOrDefault(id, List.of())) {
                reading = codec.format().readingOf(header);
            }
            readingById.put(id, reading);
        }
        return requireNonNull(codec.read(null, source, reading));
    }

    @Override
    public void write(@Nullable Object row, DataOutputView target) throws IOException {
        int count = 0;
        for (int slot = 0; slot < registry.width(); slot++) {
            count += Rows.get(row, slot) == null ? 0 : 1;
        }
        target.writeVarInt(count);
        for (int slot = 0; slot < registry.width(); slot++) {
            Object contents = Rows.get(row, slot);
            if (contents instanceof Unread unread && !descriptorBySlot.containsKey(slot)) {
                target.writeLong(unread.id());
                Layouts.writeBytes(unread.bytes(), target);
            } else if (contents != null) {
                write(slot, contents instanceof Unread unread ? contentsOf(unread, slot) : contents, target);
            }
        }
    }

    private void write(int slot, Object contents, DataOutputView target) throws IOException {
        if (buffer == null) {
            buffer = new DataOutputSerializer(64);
        }
        Current current = current(slot);
        buffer.clear();
        current.codec().write(contents, buffer);
        target.writeLong(current.id());
        target.writeVarInt(buffer.length());
        target.write(buffer.getSharedBuffer(), 0, buffer.length());
    }

    @Override
    public Object read(DataInputView source) throws IOException {
        Object row = null;
        for (int left = Layouts.readCount(source); left > 0; left--) {
            long id = source.readLong();
            Integer slot = slotById.get(id);
            if (slot == null) {
                throw new MalformedDataException("The data is corrupt: a window has state that its header lacks.");
            }
            Object contents = descriptorBySlot.containsKey(slot)
                    ? read(id, slot, source.slice(source.readVarInt()))
                    : new Unread(id, Layouts.readBytes(source));
            row = Rows.with(row, slot, contents, registry.width());
        }
        return Nulls.asRecord(row);
    }

    @Override
    public StateCodec<Object> codec() {
        return this;
    }

    @Override
    public StoredShape stored() throws IOException {
        Map<ByteBuffer, StoredShape> distinct = new LinkedHashMap<>();
        for (Map.Entry<Long, List<StateHeader>> entry : storedById.entrySet()) {
            for (StateHeader header : entry.getValue()) {
                StoredShape shape = shapeOf(entry.getKey(), header);
                distinct.put(ByteBuffer.wrap(shape.payload()), shape);
            }
        }
        for (Current current : currentBySlot.values()) {
            StoredShape shape = shapeOf(current.id(), current.codec().format().header());
            distinct.put(ByteBuffer.wrap(shape.payload()), shape);
        }
        return new StoredShape(StoredShape.WINDOW_ROW, "", List.copyOf(distinct.values()));
    }

    private static StoredShape shapeOf(long id, StateHeader header) throws IOException {
        DataOutputSerializer payload = new DataOutputSerializer(256);
        payload.writeLong(id);
        payload.writeString(header.kind());
        payload.writeString(header.description());
        Layouts.writeBytes(header.format(), payload);
        return new StoredShape(StoredShape.WINDOW_STATE, header.name(), payload.getCopyOfBuffer(), List.of());
    }

    @Override
    public Reader readerOf(StoredShape stored) throws IOException, Mismatch {
        Mismatch.unless(stored.tag() == StoredShape.WINDOW_ROW);
        for (StoredShape state : stored.parts()) {
            DataInputView payload = new DataInputDeserializer(state.payload());
            long id = payload.readLong();
            StateHeader header = new StateHeader(
                    state.text(),
                    String.valueOf(payload.readString()),
                    String.valueOf(payload.readString()),
                    Layouts.readBytes(payload));
            storedById.computeIfAbsent(id, absent -> new ArrayList<>()).add(header);
            readingById.remove(id);
            slotById.put(id, registry.reserve(header.name()));
        }
        return new Reader(this, false);
    }
}
