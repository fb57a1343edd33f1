package dev.headrace.datastream.spi.backend.format;

import dev.headrace.datastream.spi.state.Layouts;
import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputView;
import dev.headrace.memory.MalformedDataException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** A {@code StateShape} as a checkpoint records it. The tag says what the text and the payload are. */
@SuppressWarnings("ArrayRecordComponent")
record StoredShape(int tag, String text, byte[] payload, List<StoredShape> parts) {
    /** The type's name, for people, and its serializer's snapshot. */
    static final int VALUE = 1;
    /** The same for a serializer that was given on its own, whose values are framed by their length. */
    static final int FRAMED_VALUE = 2;
    /** The layout's id. */
    static final int LAYOUT = 3;

    static final int MEANING = 4;
    static final int STAMPED = 5;
    /** Its parts are {@link #WINDOW_STATE}s. */
    static final int WINDOW_ROW = 6;
    /** The state's name, and the rest of its header. */
    static final int WINDOW_STATE = 7;

    private static final int DEEPEST = 64;

    StoredShape(int tag, String text, List<StoredShape> parts) {
        this(tag, text, new byte[0], parts);
    }

    void write(DataOutputView target) throws IOException {
        target.write(tag);
        target.writeString(text);
        Layouts.writeBytes(payload, target);
        writeAll(parts, target);
    }

    static void writeAll(List<StoredShape> shapes, DataOutputView target) throws IOException {
        target.writeVarInt(shapes.size());
        for (StoredShape shape : shapes) {
            shape.write(target);
        }
    }

    static List<StoredShape> readAll(DataInputView source, int depth) throws IOException {
        if (depth > DEEPEST) {
            throw new MalformedDataException("The header of a state is corrupt: it nests too deeply.");
        }
        List<StoredShape> shapes = new ArrayList<>();
        for (int left = Layouts.readCount(source); left > 0; left--) {
            shapes.add(new StoredShape(
                    source.readUnsignedByte(),
                    String.valueOf(source.readString()),
                    Layouts.readBytes(source),
                    readAll(source, depth + 1)));
        }
        return shapes;
    }

    /** The only part. */
    StoredShape inner() throws MalformedDataException {
        if (parts.size() != 1) {
            throw new MalformedDataException("The header of a state is corrupt: a part is missing.");
        }
        return parts.get(0);
    }

    @Override
    public String toString() {
        String inside = parts.stream().map(StoredShape::toString).collect(Collectors.joining(", "));
        return switch (tag) {
            case LAYOUT -> text.replaceFirst("-\\d+$", "") + (parts.isEmpty() ? "" : "<" + inside + ">");
            case MEANING -> text + ": " + inside;
            case STAMPED -> inside + " with a time to live";
            case WINDOW_ROW -> "window state";
            default -> text;
        };
    }
}
