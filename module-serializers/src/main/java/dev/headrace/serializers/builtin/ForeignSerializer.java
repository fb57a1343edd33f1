package dev.headrace.serializers.builtin;

import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputSerializer;
import dev.headrace.memory.DataOutputView;
import dev.headrace.memory.MalformedDataException;
import dev.headrace.types.TypeSerializer;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Makes a serializer written by somebody else keep this library's promises. Each value is framed by its length, so it
 * can be null or skipped, and a serializer that misreads is caught at once. Each thread gets a duplicate.
 */
public final class ForeignSerializer extends BuiltinSerializer<Object> {
    private static final long serialVersionUID = 1L;

    private static final int LARGEST_KEPT_BUFFER = 1 << 16;

    private final TypeSerializer<Object> foreign;
    private final transient Pool<Worker> workers;

    public ForeignSerializer(SerializerContext context, TypeSerializer<Object> foreign) {
        super(context);
        this.foreign = foreign;
        workers = new Pool<>(() -> new Worker(foreign.duplicate(), new DataOutputSerializer(256)));
    }

    public TypeSerializer<Object> foreign() {
        return foreign;
    }

    @Override
    public void serialize(@Nullable Object value, DataOutputView target) throws IOException {
        if (value == null) {
            writeNull(target);
            return;
        }
        Worker worker = workers.borrow();
        DataOutputSerializer buffer = worker.buffer();
        buffer.clear();
        worker.serializer().serialize(value, buffer);
        target.writeVarInt(buffer.length() + 1);
        target.write(buffer.getSharedBuffer(), 0, buffer.length());
        if (buffer.length() <= LARGEST_KEPT_BUFFER) {
            workers.giveBack(worker);
        }
    }

    @Override
    public Object deserialize(DataInputView source) throws IOException {
        DataInputView frame = frame(source);
        if (frame == null) {
            return orNull(null);
        }
        Worker worker = workers.borrow();
        Object value;
        try {
            value = worker.serializer().deserialize(frame);
        } catch (IOException | RuntimeException e) {
            throw new MalformedDataException(name() + " could not read a " + type + ": " + e.getMessage(), e);
        }
        if (frame.available() > 0) {
            throw new MalformedDataException(name() + " left " + frame.available() + " bytes of a " + type
                    + " unread; it must read exactly what it writes.");
        }
        workers.giveBack(worker);
        return value;
    }

    /** The bytes of the next value, as the foreign serializer wrote them, or null for null. */
    public static @Nullable DataInputView frame(DataInputView source) throws IOException {
        int length = source.readVarInt() - 1;
        return length == -1 ? null : source.slice(length);
    }

    private String name() {
        return foreign.getClass().getName();
    }

    @Override
    public void skip(DataInputView source) throws IOException {
        frame(source);
    }

    @Override
    public Object copy(@Nullable Object value) {
        if (value == null) {
            return orNull(null);
        }
        Worker worker = workers.borrow();
        Object copy = worker.serializer().copy(value);
        workers.giveBack(worker);
        return copy;
    }

    @Override
    public boolean isImmutableType() {
        return foreign.isImmutableType();
    }

    private record Worker(TypeSerializer<Object> serializer, DataOutputSerializer buffer) {}
}
