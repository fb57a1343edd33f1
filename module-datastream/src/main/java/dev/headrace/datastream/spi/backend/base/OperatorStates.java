package dev.headrace.datastream.spi.backend.base;

import dev.headrace.datastream.spi.backend.BackendContext;
import dev.headrace.datastream.spi.backend.format.SlotCodec;
import dev.headrace.datastream.spi.backend.format.StateFormat;
import dev.headrace.datastream.spi.backend.format.StateKind;
import dev.headrace.datastream.spi.backend.format.StoredMarks;
import dev.headrace.datastream.spi.backend.handles.HeapListState;
import dev.headrace.datastream.spi.backend.handles.HeapMapState;
import dev.headrace.datastream.spi.backend.handles.Slots;
import dev.headrace.datastream.spi.backend.handles.StateRegistry;
import dev.headrace.datastream.spi.snapshot.ListPart;
import dev.headrace.datastream.spi.snapshot.RestoredState;
import dev.headrace.datastream.spi.state.IncompatibleStateException;
import dev.headrace.datastream.spi.state.Marks;
import dev.headrace.datastream.state.BroadcastState;
import dev.headrace.datastream.state.ListState;
import dev.headrace.datastream.state.ListStateDescriptor;
import dev.headrace.datastream.state.MapStateDescriptor;
import dev.headrace.datastream.state.OperatorStateStore;
import dev.headrace.datastream.state.StateDescriptor;
import dev.headrace.memory.DataInputDeserializer;
import dev.headrace.memory.DataOutputSerializer;
import dev.headrace.memory.MalformedDataException;
import dev.headrace.types.InvalidTypesException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The lists, broadcast maps and marks of one subtask. Every back end keeps them on the heap. */
public final class OperatorStates implements OperatorStateStore {
    private final BackendContext context;
    private final Map<String, Entry> lists = new LinkedHashMap<>();
    private final Map<String, Entry> maps = new LinkedHashMap<>();
    // Restored, and not yet asked for.
    private final List<ListPart> unclaimed = new ArrayList<>();
    private final StoredMarks marks;

    public OperatorStates(BackendContext context) {
        this.context = context;
        RestoredState restored = context.restored();
        List<ListPart> restoredMarks = new ArrayList<>();
        for (ListPart part : restored == null ? List.<ListPart>of() : restored.lists()) {
            (StateKind.of(part.header()) == StateKind.MARK ? restoredMarks : unclaimed).add(part);
        }
        marks = new StoredMarks(restoredMarks);
    }

    public Marks marks() {
        return marks;
    }

    @Override
    public <S> ListState<S> getListState(ListStateDescriptor<S> descriptor) throws IOException {
        return new HeapListState<>(entry(lists, descriptor, StateKind.OPERATOR_LIST), 0);
    }

    @Override
    public <S> ListState<S> getUnionListState(ListStateDescriptor<S> descriptor) throws IOException {
        return new HeapListState<>(entry(lists, descriptor, StateKind.UNION_LIST), 0);
    }

    @Override
    public <K, V> BroadcastState<K, V> getBroadcastState(MapStateDescriptor<K, V> descriptor) throws IOException {
        return new HeapMapState<>(entry(maps, descriptor, StateKind.BROADCAST), 0, descriptor);
    }

    private Entry entry(Map<String, Entry> entries, StateDescriptor<?, ?> descriptor, StateKind kind)
            throws IOException {
        if (descriptor.getTtlConfig().isEnabled()) {
            throw new IllegalArgumentException(
                    descriptor
                            + " is not keyed state, so it would never expire. Leave out enableTimeToLive, and remove old entries yourself.");
        }
        Entry entry = entries.get(descriptor.getName());
        if (entry == null) {
            entry = new Entry(descriptor, StateFormat.of(context, kind, null, descriptor));
            restore(entry);
            entries.put(descriptor.getName(), entry);
        }
        StateRegistry.requireCompatible(entry.descriptor, descriptor);
        if (entry.format.kind() != kind) {
            throw new IllegalStateException("The state \"" + descriptor.getName()
                    + "\" is asked for both as a list and as a union list. Give them different names.");
        }
        return entry;
    }

    private void restore(Entry entry) throws IOException {
        List<ListPart> others = new ArrayList<>();
        DataInputDeserializer source = null;
        for (ListPart part : unclaimed) {
            if (!entry.format.claims(part.header())) {
                others.add(part);
                continue;
            }
            source = source == null ? new DataInputDeserializer() : source;
            SlotCodec codec = new SlotCodec(entry.format, entry.descriptor);
            StateFormat.Reading reading = entry.format.readingOf(part.header());
            try {
                for (byte[] element : part.elements()) {
                    source.setBuffer(element);
                    entry.contents = codec.read(entry.contents, source, reading);
                }
            } catch (MalformedDataException | InvalidTypesException e) {
                throw IncompatibleStateException.unreadable(entry.format.name(), e);
            }
        }
        unclaimed.clear();
        unclaimed.addAll(others);
    }

    @Override
    public Set<String> getRegisteredStateNames() {
        return namesOf(lists, false);
    }

    @Override
    public Set<String> getRegisteredBroadcastStateNames() {
        return namesOf(maps, true);
    }

    private Set<String> namesOf(Map<String, Entry> entries, boolean broadcast) {
        Set<String> names = new LinkedHashSet<>(entries.keySet());
        for (ListPart part : unclaimed) {
            if ((part.distribution() == ListPart.Distribution.BROADCAST) == broadcast) {
                names.add(part.header().name());
            }
        }
        return Collections.unmodifiableSet(names);
    }

    /** Of the state that has been asked for. */
    public List<StateFormat> formats() {
        return entries().map(entry -> entry.format).toList();
    }

    private Stream<Entry> entries() {
        return Stream.concat(lists.values().stream(), maps.values().stream());
    }

    /** All the state as bytes, that which nobody has asked for included. */
    public List<ListPart> snapshot() throws IOException {
        List<ListPart> parts = new ArrayList<>();
        for (Entry entry : entries().toList()) {
            try {
                parts.add(entry.snapshot());
            } catch (InvalidTypesException e) {
                throw entry.format.unstorable(e);
            }
        }
        for (ListPart part : unclaimed) {
            // Every subtask was given all of a union list. If each kept it, it would multiply with every restore.
            if (part.distribution() != ListPart.Distribution.UNION
                    || context.task().getIndexOfThisSubtask() == 0) {
                parts.add(part);
            }
        }
        marks.addTo(parts);
        return parts;
    }

    /** One piece of state, as the only slot of its own. */
    private static final class Entry implements Slots {
        final StateDescriptor<?, ?> descriptor;
        final StateFormat format;

        @Nullable
        Object contents;

        Entry(StateDescriptor<?, ?> descriptor, StateFormat format) {
            this.descriptor = descriptor;
            this.format = format;
        }

        @Override
        public @Nullable Object get(int slot) {
            return contents;
        }

        @Override
        public void set(int slot, @Nullable Object value) {
            contents = value;
        }

        ListPart snapshot() throws IOException {
            SlotCodec codec = new SlotCodec(format, descriptor);
            List<byte[]> elements = new ArrayList<>();
            DataOutputSerializer buffer = new DataOutputSerializer(64);
            for (Object element : contents == null ? List.of() : SlotCodec.elementsOf(contents)) {
                buffer.clear();
                codec.writeElement(element, buffer);
                elements.add(buffer.getCopyOfBuffer());
            }
            ListPart.Distribution distribution = switch (format.kind()) {
                case UNION_LIST -> ListPart.Distribution.UNION;
                case BROADCAST -> ListPart.Distribution.BROADCAST;
                default -> ListPart.Distribution.SPLIT;
            };
            return new ListPart(format.header(), distribution, elements);
        }
    }
}
