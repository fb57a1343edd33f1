package dev.headrace.datastream.spi.backend.format;

import dev.headrace.datastream.spi.backend.BackendContext;
import dev.headrace.datastream.spi.state.StateCodec;
import dev.headrace.datastream.spi.support.Nulls;
import dev.headrace.datastream.state.StoredType;
import dev.headrace.memory.DataInputDeserializer;
import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputSerializer;
import dev.headrace.memory.DataOutputView;
import dev.headrace.memory.MalformedDataException;
import dev.headrace.types.InvalidTypesException;
import dev.headrace.types.TypeSerializer;
import dev.headrace.types.TypeSerializerSchemaCompatibility;
import dev.headrace.types.TypeSerializerSnapshot;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A user's type, which evolves as its serializer's snapshot allows. */
final class ValueForm implements Form {
    private final StoredType<?> type;
    private final TypeSerializer<Object> serializer;
    private final ClassLoader loader;
    private final boolean framed;
    private final StateCodec<Object> codec;

    @SuppressWarnings("unchecked")
    ValueForm(StoredType<?> type, BackendContext context) {
        this.type = type;
        serializer = (TypeSerializer<Object>) type.createSerializer(context.config());
        loader = context.classLoader();
        framed = type.getTypeInformation() == null;
        codec = codecOf(serializer, framed);
    }

    private static StateCodec<Object> codecOf(TypeSerializer<Object> serializer, boolean framed) {
        return framed ? new Framed(serializer, new DataOutputSerializer(64)) : new Plain(serializer);
    }

    @Override
    public StateCodec<Object> codec() {
        return codec;
    }

    @Override
    public StoredShape stored() throws IOException {
        DataOutputSerializer snapshot = new DataOutputSerializer(256);
        TypeSerializerSnapshot.writeVersionedSnapshot(snapshot, serializer.snapshotConfiguration());
        return new StoredShape(
                framed ? StoredShape.FRAMED_VALUE : StoredShape.VALUE,
                type.toString(),
                snapshot.getCopyOfBuffer(),
                List.of());
    }

    @Override
    public Reader readerOf(StoredShape stored) throws IOException, Mismatch {
        boolean wasFramed = stored.tag() == StoredShape.FRAMED_VALUE;
        Mismatch.unless(wasFramed || stored.tag() == StoredShape.VALUE);
        TypeSerializerSnapshot<Object> snapshot =
                TypeSerializerSnapshot.readVersionedSnapshot(new DataInputDeserializer(stored.payload()), loader);
        try {
            TypeSerializerSchemaCompatibility<Object> verdict =
                    serializer.snapshotConfiguration().resolveSchemaCompatibility(snapshot);
            if (verdict.isIncompatible()) {
                throw new Mismatch(verdict.toString());
            }
            return new Reader(
                    codecOf(serializer.readerFor(snapshot), wasFramed),
                    verdict.isCompatibleAfterMigration() || wasFramed != framed);
        } catch (InvalidTypesException | ClassCastException e) {
            // A custom snapshot may take it for granted that the stored one is of its own class.
            throw new Mismatch(String.valueOf(e.getMessage()));
        }
    }

    private record Plain(TypeSerializer<Object> serializer) implements StateCodec<Object> {
        @Override
        public void write(Object value, DataOutputView target) throws IOException {
            serializer.serialize(value, target);
        }

        @Override
        public Object read(DataInputView source) throws IOException {
            return serializer.deserialize(source);
        }
    }

    /** For a serializer that may not take null, may write no bytes at all, and may misread. */
    private record Framed(TypeSerializer<Object> serializer, DataOutputSerializer buffer)
            implements StateCodec<Object> {
        @Override
        public void write(@Nullable Object value, DataOutputView target) throws IOException {
            if (value == null) {
                target.write(0);
                return;
            }
            buffer.clear();
            serializer.serialize(value, buffer);
            target.writeVarInt(buffer.length() + 1);
            target.write(buffer.getSharedBuffer(), 0, buffer.length());
        }

        @Override
        public Object read(DataInputView source) throws IOException {
            int length = source.readVarInt() - 1;
            if (length == -1) {
                return Nulls.asRecord(null);
            }
            DataInputView frame = source.slice(length);
            Object value = serializer.deserialize(frame);
            if (frame.available() > 0) {
                throw new MalformedDataException(serializer.getClass().getName() + " left " + frame.available()
                        + " bytes of a value unread; it must read exactly what it writes.");
            }
            return value;
        }
    }
}
