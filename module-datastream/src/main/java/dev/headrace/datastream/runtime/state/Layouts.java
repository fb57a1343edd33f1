package dev.headrace.datastream.runtime.state;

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

    static void writeBytes(byte[] bytes, DataOutputView target) throws IOException {
        target.writeVarInt(bytes.length);
        target.write(bytes);
    }

    static byte[] readBytes(DataInputView source) throws IOException {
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
