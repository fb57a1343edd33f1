package dev.headrace.types;

import dev.headrace.memory.DataInputDeserializer;
import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputSerializer;
import dev.headrace.memory.DataOutputView;
import dev.headrace.memory.MalformedDataException;
import java.io.IOException;
import java.util.zip.CRC32C;

/** The frame around a stored snapshot. */
final class SnapshotEnvelope {
    private static final int MAGIC = 0x48525353; // HRSS
    private static final int VERSION = 1;

    // The snapshots of this library go by names that no refactoring changes.
    private static final String BUILT_IN = "schema";
    private static final String SAME_CLASS = "same-class";

    private SnapshotEnvelope() {}

    static void write(DataOutputView target, TypeSerializerSnapshot<?> snapshot) throws IOException {
        DataOutputSerializer body = new DataOutputSerializer(256);
        boolean builtIn =
                snapshot.getClass() == InstalledFactory.get().emptySnapshot().getClass();
        body.writeString(
                builtIn
                        ? BUILT_IN
                        : snapshot instanceof SameClassSnapshot<?>
                                ? SAME_CLASS
                                : snapshot.getClass().getName());
        body.writeInt(snapshot.getCurrentVersion());
        snapshot.writeSnapshot(body);

        target.writeInt(MAGIC);
        target.write(VERSION);
        target.writeInt(body.length());
        target.writeInt(checksum(body.getSharedBuffer(), 0, body.length()));
        target.write(body.getSharedBuffer(), 0, body.length());
    }

    @SuppressWarnings("unchecked")
    static <T> TypeSerializerSnapshot<T> read(DataInputView source, ClassLoader loader) throws IOException {
        if (source.readInt() != MAGIC) {
            throw new MalformedDataException("The data is not a serializer snapshot.");
        }
        int version = source.readUnsignedByte();
        if (version != VERSION) {
            throw new MalformedDataException("The snapshot has format " + version + ", but this release reads "
                    + VERSION + "; upgrade Headrace.");
        }
        int length = source.readInt();
        int checksum = source.readInt();
        int start = source.take(length);
        if (checksum != checksum(source.array(), start, length)) {
            throw new MalformedDataException("The snapshot is corrupt: its checksum does not match.");
        }
        DataInputView body = new DataInputDeserializer(source.array(), start, length);
        TypeSerializerSnapshot<?> snapshot = instantiate(String.valueOf(body.readString()), loader);
        snapshot.readSnapshot(body.readInt(), body, loader);
        if (body.available() > 0) {
            throw new MalformedDataException(
                    snapshot.getClass().getName() + " left " + body.available() + " bytes of its snapshot unread.");
        }
        return (TypeSerializerSnapshot<T>) snapshot;
    }

    private static TypeSerializerSnapshot<?> instantiate(String name, ClassLoader loader)
            throws MalformedDataException {
        if (name.equals(BUILT_IN) || name.equals(SAME_CLASS)) {
            return name.equals(BUILT_IN) ? InstalledFactory.get().emptySnapshot() : new SameClassSnapshot<>(null);
        }
        try {
            return InstalledFactory.get()
                    .instantiate(Class.forName(name, false, loader).asSubclass(TypeSerializerSnapshot.class));
        } catch (ClassNotFoundException | ClassCastException e) {
            throw new MalformedDataException(
                    "The snapshot was written by " + name + ", which is missing or is no TypeSerializerSnapshot.", e);
        }
    }

    private static int checksum(byte[] bytes, int start, int length) {
        CRC32C crc = new CRC32C();
        crc.update(bytes, start, length);
        return (int) crc.getValue();
    }
}
