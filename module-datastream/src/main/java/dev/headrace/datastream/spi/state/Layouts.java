package dev.headrace.datastream.spi.state;

import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputView;
import dev.headrace.memory.MalformedDataException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the codecs of {@link StateLayout}s share. */
public final class Layouts {
    /** An {@code ArrayList} of the one part. */
    public static final StateLayout<List<Object>> LIST = new StateLayout<>() {
        @Override
        public String id() {
            return "list-1";
        }

        @Override
        public StateCodec<List<Object>> codec(List<StateCodec<Object>> parts) {
            return new ListCodec(parts.get(0));
        }
    };

    private Layouts() {}

    /** Reads the value of a layout from the codecs of its parts. */
    @FunctionalInterface
    public interface Reader<V> {
        V read(List<StateCodec<Object>> parts, DataInputView source) throws IOException;
    }

    /** Writes the value of a layout with the codecs of its parts. */
    @FunctionalInterface
    public interface Writer<V> {
        void write(V value, List<StateCodec<Object>> parts, DataOutputView target) throws IOException;
    }

    public static <V> StateLayout<V> of(String id, Writer<V> writer, Reader<V> reader) {
        return new Described<>(id, writer, reader, List.of());
    }

    /** A layout that only an earlier release wrote, for {@link StateTables#migrate}. */
    public static <V> StateLayout<V> former(String id, Reader<V> reader) {
        return of(
                id,
                (value, parts, target) -> {
                    throw new UnsupportedOperationException("The layout " + id + " is only read.");
                },
                reader);
    }

    /** An element of a series. */
    public record Timed<V>(long time, V value) {}

    /** Reads a varint count, and for each element a time and a value. */
    public static <V> List<Timed<V>> readSeries(StateCodec<V> codec, DataInputView source) throws IOException {
        List<Timed<V>> series = new ArrayList<>();
        for (int left = readCount(source); left > 0; left--) {
            series.add(new Timed<>(source.readLong(), codec.read(source)));
        }
        return series;
    }

    /** Reads a varint that counts things of at least one byte each. */
    public static int readCount(DataInputView source) throws IOException {
        int count = source.readVarInt();
        source.require(count, 1);
        return count;
    }

    public static <V> void writeOptional(@Nullable V value, StateCodec<V> codec, DataOutputView target)
            throws IOException {
        target.writeBoolean(value != null);
        if (value != null) {
            codec.write(value, target);
        }
    }

    public static <V> @Nullable V readOptional(StateCodec<V> codec, DataInputView source) throws IOException {
        return source.readBoolean() ? codec.read(source) : null;
    }

    public static void writeBytes(byte[] bytes, DataOutputView target) throws IOException {
        target.writeVarInt(bytes.length);
        target.write(bytes);
    }

    public static byte[] readBytes(DataInputView source) throws IOException {
        byte[] bytes = new byte[readCount(source)];
        source.readFully(bytes);
        return bytes;
    }

    /** Throws unless all of a stored value has been read. */
    public static void requireEnd(DataInputView source) throws MalformedDataException {
        if (source.available() > 0) {
            throw new MalformedDataException(
                    "The data is corrupt: " + source.available() + " bytes of a stored value were left unread.");
        }
    }

    private record Described<V>(String id, Writer<V> writer, Reader<V> reader, List<StateCodec<Object>> parts)
            implements StateLayout<V>, StateCodec<V> {
        @Override
        public StateCodec<V> codec(List<StateCodec<Object>> ofParts) {
            return new Described<>(id, writer, reader, ofParts);
        }

        @Override
        public void write(V value, DataOutputView target) throws IOException {
            writer.write(value, parts, target);
        }

        @Override
        public V read(DataInputView source) throws IOException {
            return reader.read(parts, source);
        }
    }

    private record ListCodec(StateCodec<Object> elements) implements StateCodec<List<Object>> {
        @Override
        public void write(List<Object> list, DataOutputView target) throws IOException {
            target.writeVarInt(list.size());
            for (Object element : list) {
                elements.write(element, target);
            }
        }

        @Override
        public List<Object> read(DataInputView source) throws IOException {
            int size = readCount(source);
            List<Object> list = new ArrayList<>(size);
            for (int i = 0; i < size; i++) {
                list.add(elements.read(source));
            }
            return list;
        }
    }
}
