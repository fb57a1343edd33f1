package dev.headrace.datastream.runtime.storage;

import dev.headrace.datastream.runtime.storage.Manifest.Block;
import dev.headrace.datastream.runtime.storage.Manifest.FileEntry;
import dev.headrace.datastream.runtime.storage.Manifest.FilesEntry;
import dev.headrace.datastream.runtime.storage.Manifest.GroupEntry;
import dev.headrace.datastream.runtime.storage.Manifest.KeyedEntry;
import dev.headrace.datastream.runtime.storage.Manifest.ListEntry;
import dev.headrace.datastream.runtime.storage.Manifest.OperatorEntry;
import dev.headrace.datastream.runtime.storage.Manifest.Span;
import dev.headrace.datastream.runtime.storage.Manifest.SubtaskEntry;
import dev.headrace.datastream.spi.graph.OperatorOutline;
import dev.headrace.datastream.spi.snapshot.ListPart.Distribution;
import dev.headrace.datastream.spi.snapshot.StateHeader;
import dev.headrace.memory.DataInputDeserializer;
import dev.headrace.memory.DataOutputSerializer;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;

/** The bytes of a {@link Manifest}, as docs/internals/checkpoint-format.md describes them. */
final class ManifestFormat {
    static final String FILE_NAME = "_metadata";

    // Only a manifest that names a shared file has the second version.
    private static final int SELF_CONTAINED = 1;
    private static final int SHARING = 2;
    private static final int MAGIC = 0x4852434B; // HRCK
    private static final int FLINK_MAGIC = 0x4960672D;
    private static final int HEAD = 2 * Integer.BYTES;
    private static final int SAVEPOINT = 1;
    private static final int DRAINED = 2;
    private static final long SIZE_LIMIT = 1L << 30;

    private ManifestFormat() {}

    static byte[] write(Manifest manifest) throws IOException {
        int version = manifest.files().stream().anyMatch(file -> file.sharedBy() != 0) ? SHARING : SELF_CONTAINED;
        Writer writer = new Writer(version);
        writer.manifest(manifest);
        ByteBuffer file = ByteBuffer.allocate(HEAD + writer.out.length() + Integer.BYTES);
        file.putInt(MAGIC).putInt(version).put(writer.out.getSharedBuffer(), 0, writer.out.length());
        return file.putInt(Checksums.of(file.array(), file.position())).array();
    }

    static Manifest read(StoragePath file) throws IOException {
        byte[] bytes;
        try (InputStream beyond = file.read(SIZE_LIMIT, 1);
                InputStream whole = file.read()) {
            if (beyond.read() >= 0) {
                throw new DamagedCheckpointException(file, "is larger than the limit of 1 GB");
            }
            bytes = whole.readAllBytes();
        } catch (NoSuchFileException e) {
            throw new DamagedCheckpointException(file, "is missing");
        }
        int end = checkFrame(file, bytes);
        try {
            int version = ByteBuffer.wrap(bytes).getInt(Integer.BYTES);
            return new Reader(new DataInputDeserializer(bytes, HEAD, end - HEAD), version).manifest();
        } catch (IOException | IllegalArgumentException e) {
            throw new DamagedCheckpointException(file, "is malformed (" + e.getMessage() + ")");
        }
    }

    /** Returns where the body ends. The frame is the same in every version, so damage is not taken for a newer one. */
    private static int checkFrame(StoragePath file, byte[] bytes) throws IOException {
        ByteBuffer frame = ByteBuffer.wrap(bytes);
        int end = bytes.length - Integer.BYTES;
        if (end < HEAD) {
            throw new DamagedCheckpointException(file, "is cut short");
        }
        if (frame.getInt(0) == FLINK_MAGIC) {
            throw new IOException(file + " was written by Flink. Only a job that runs on Flink can start from it.");
        }
        if (frame.getInt(0) != MAGIC || frame.getInt(end) != Checksums.of(bytes, end)) {
            throw new DamagedCheckpointException(file, "does not match its checksum");
        }
        int version = frame.getInt(Integer.BYTES);
        if (version != SELF_CONTAINED && version != SHARING) {
            throw new IOException(
                    "%s has format version %d, and this Headrace reads versions up to %d. Use a newer one."
                            .formatted(file, version, SHARING));
        }
        return end;
    }

    private static final class Writer {
        private final DataOutputSerializer out = new DataOutputSerializer(4096);
        private final int version;

        Writer(int version) {
            this.version = version;
        }

        void manifest(Manifest manifest) throws IOException {
            out.writeString(manifest.jobName());
            out.writeLong(manifest.id());
            out.writeLong(manifest.timestamp());
            out.write((manifest.savepoint() ? SAVEPOINT : 0) | (manifest.drained() ? DRAINED : 0));
            out.writeString(manifest.origin());
            all(manifest.operators(), operator -> {
                outline(operator.outline());
                out.writeVarInt(operator.keyGroups());
                all(operator.subtasks(), this::subtask);
            });
        }

        private void outline(OperatorOutline outline) throws IOException {
            out.writeString(outline.uid());
            out.writeString(outline.name());
            out.writeString(outline.classes());
            out.writeString(outline.interfaces());
            out.writeString(outline.types());
            all(outline.inputs(), input -> {
                out.writeVarInt(input.producer());
                out.writeString(input.side());
                out.writeBoolean(input.second());
            });
        }

        private void subtask(SubtaskEntry subtask) throws IOException {
            all(subtask.blocks(), block -> {
                out.writeLong(block.position());
                out.writeVarInt(block.length());
                out.writeInt(block.checksum());
            });
            all(subtask.lists(), list -> {
                header(list.header());
                out.writeString(list.distribution().name());
                out.writeVarInt(list.elements());
                span(list.span());
            });
            all(subtask.keyed(), keyed -> {
                header(keyed.header());
                all(keyed.groups(), group -> {
                    out.writeVarInt(group.group());
                    out.writeLong(group.entries());
                    span(group.span());
                });
            });
            FilesEntry files = subtask.files();
            out.writeBoolean(files != null);
            if (files != null) {
                files(files);
            }
        }

        private void files(FilesEntry entry) throws IOException {
            out.writeString(entry.backend());
            all(entry.headers(), this::header);
            bytes(entry.details());
            all(entry.files(), file -> {
                out.writeString(file.name());
                out.writeString(file.contentId());
                out.writeVarInt(file.number());
                out.writeLong(file.length());
                out.writeInt(file.checksum());
                if (version == SHARING) {
                    out.writeLong(file.sharedBy());
                }
            });
        }

        private void header(StateHeader header) throws IOException {
            out.writeString(header.name());
            out.writeString(header.kind());
            out.writeString(header.description());
            bytes(header.format());
        }

        private void span(Span span) throws IOException {
            out.writeLong(span.start());
            out.writeLong(span.length());
        }

        private void bytes(byte[] bytes) throws IOException {
            out.writeVarInt(bytes.length);
            out.write(bytes);
        }

        private <T> void all(List<T> items, ItemWriter<T> writer) throws IOException {
            out.writeVarInt(items.size());
            for (T item : items) {
                writer.write(item);
            }
        }
    }

    private record Reader(DataInputDeserializer in, int version) {
        Manifest manifest() throws IOException {
            String jobName = text();
            long id = in.readLong();
            long timestamp = in.readLong();
            int flags = in.readUnsignedByte();
            return new Manifest(
                    jobName,
                    id,
                    timestamp,
                    (flags & SAVEPOINT) != 0,
                    (flags & DRAINED) != 0,
                    in.readString(),
                    all(() -> new OperatorEntry(outline(), in.readVarInt(), all(this::subtask))));
        }

        private OperatorOutline outline() throws IOException {
            return new OperatorOutline(
                    in.readString(),
                    text(),
                    text(),
                    text(),
                    text(),
                    all(() -> new OperatorOutline.Input(in.readVarInt(), in.readString(), in.readBoolean())));
        }

        private SubtaskEntry subtask() throws IOException {
            return new SubtaskEntry(
                    all(() -> new Block(in.readLong(), in.readVarInt(), in.readInt())),
                    all(() -> new ListEntry(header(), Distribution.valueOf(text()), in.readVarInt(), span())),
                    all(() -> new KeyedEntry(
                            header(), all(() -> new GroupEntry(in.readVarInt(), in.readLong(), span())))),
                    in.readBoolean() ? new FilesEntry(text(), all(this::header), bytes(), all(this::file)) : null);
        }

        private FileEntry file() throws IOException {
            String name = text();
            // A back end resolves the name against its own folder.
            if (name.contains("/") || name.contains("\\") || name.equals("..")) {
                throw new IOException("\"" + name + "\" is no file name");
            }
            return new FileEntry(
                    name,
                    in.readString(),
                    in.readVarInt(),
                    in.readLong(),
                    in.readInt(),
                    version == SHARING ? in.readLong() : 0);
        }

        private StateHeader header() throws IOException {
            return new StateHeader(text(), text(), text(), bytes());
        }

        private Span span() throws IOException {
            return new Span(in.readLong(), in.readLong());
        }

        private String text() throws IOException {
            String text = in.readString();
            if (text == null) {
                throw new IOException("a name is missing");
            }
            return text;
        }

        private byte[] bytes() throws IOException {
            byte[] bytes = new byte[count()];
            in.readFully(bytes);
            return bytes;
        }

        private <T> List<T> all(ItemReader<T> reader) throws IOException {
            List<T> items = new ArrayList<>();
            for (int left = count(); left > 0; left--) {
                items.add(reader.read());
            }
            return items;
        }

        private int count() throws IOException {
            int count = in.readVarInt();
            in.require(count, 1);
            return count;
        }
    }

    private interface ItemWriter<T> {
        void write(T item) throws IOException;
    }

    private interface ItemReader<T> {
        T read() throws IOException;
    }
}
