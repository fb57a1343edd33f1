package dev.headrace.datastream.runtime.operators;

import dev.headrace.datastream.config.ExecutionConfig;
import dev.headrace.datastream.job.SuppressRestartsException;
import dev.headrace.datastream.spi.snapshot.ListPart;
import dev.headrace.datastream.spi.snapshot.StateHeader;
import dev.headrace.memory.DataInputDeserializer;
import dev.headrace.memory.DataOutputSerializer;
import dev.headrace.types.InvalidTypesException;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.TypeSerializer;
import dev.headrace.types.TypeSerializerSnapshot;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** A list that the runtime itself puts into checkpoints: values of a type that may evolve, each with a number. */
public final class StoredList<T> {
    /** What the names of the runtime's lists start with. No back end sees them. */
    public static final String PREFIX = "headrace.";

    private final String kind;
    private final TypeInformation<T> type;
    private final TypeSerializer<T> serializer;

    public StoredList(String kind, TypeInformation<T> type, ExecutionConfig config) {
        this.kind = kind;
        this.type = type;
        serializer = config.serializerFor(type);
    }

    public ListPart write(Collection<Entry<T>> entries) throws IOException {
        DataOutputSerializer target = new DataOutputSerializer(256);
        TypeSerializerSnapshot.writeVersionedSnapshot(target, serializer.snapshotConfiguration());
        StateHeader header = new StateHeader(PREFIX + kind, kind, type.toString(), target.getCopyOfBuffer());
        List<byte[]> elements = new ArrayList<>();
        for (Entry<T> entry : entries) {
            target.clear();
            target.writeLong(entry.number());
            serializer.serialize(entry.value(), target);
            elements.add(target.getCopyOfBuffer());
        }
        return new ListPart(header, ListPart.Distribution.SPLIT, elements);
    }

    /** The entries of those parts that are this list's. */
    public List<Entry<T>> read(List<ListPart> parts) {
        List<Entry<T>> entries = new ArrayList<>();
        for (ListPart part : parts) {
            if (part.header().name().equals(PREFIX + kind) && !part.elements().isEmpty()) {
                read(part, entries);
            }
        }
        return entries;
    }

    private void read(ListPart part, List<Entry<T>> entries) {
        try {
            TypeSerializer<T> reader = serializer.readerFor(TypeSerializerSnapshot.readVersionedSnapshot(
                    new DataInputDeserializer(part.header().format()),
                    Thread.currentThread().getContextClassLoader()));
            for (byte[] element : part.elements()) {
                DataInputDeserializer source = new DataInputDeserializer(element);
                long number = source.readLong();
                entries.add(new Entry<>(reader.deserialize(source), number));
            }
        } catch (IOException | InvalidTypesException e) {
            throw new SuppressRestartsException(
                    "The checkpoint's \"%s\" are stored as %s, and cannot be read as %s. %s"
                            .formatted(kind, part.header().description(), type, e.getMessage()),
                    e);
        }
    }

    public record Entry<T>(T value, long number) {}
}
