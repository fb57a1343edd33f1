package dev.headrace.files.sink;

import dev.headrace.datastream.connector.SimpleVersionedSerializer;
import dev.headrace.memory.DataInputDeserializer;
import dev.headrace.memory.DataOutputSerializer;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** What a file sink puts into checkpoints, as bytes. */
final class StoredForms {
    private static final int VERSION = 2;

    private final Path folder;

    final SimpleVersionedSerializer<StagedFile> stagedFile = new Form<>() {
        @Override
        void write(StagedFile file, DataOutput out) throws IOException {
            writeFile(file, out);
        }

        @Override
        StagedFile read(int version, DataInput in) throws IOException {
            return readFile(version, in);
        }
    };

    final SimpleVersionedSerializer<WriterState> writerState = new Form<>() {
        @Override
        void write(WriterState state, DataOutput out) throws IOException {
            out.writeUTF(state.writer());
            out.writeLong(state.nextPart());
            out.writeInt(state.unfinished().size());
            for (StagedFile file : state.unfinished()) {
                writeFile(file, out);
            }
        }

        @Override
        WriterState read(int version, DataInput in) throws IOException {
            String writer = in.readUTF();
            long nextPart = in.readLong();
            List<StagedFile> unfinished = new ArrayList<>();
            for (int left = in.readInt(); left > 0; left--) {
                unfinished.add(readFile(version, in));
            }
            return new WriterState(writer, nextPart, unfinished);
        }
    };

    StoredForms(Path folder) {
        this.folder = folder.toAbsolutePath();
    }

    private static void writeFile(StagedFile file, DataOutput out) throws IOException {
        out.writeUTF(file.target());
        out.writeLong(file.length());
        out.writeUTF(file.home().path());
        out.writeUTF(file.home().identity());
    }

    private StagedFile readFile(int version, DataInput in) throws IOException {
        String target = in.readUTF();
        long length = in.readLong();
        Home home = version == 1
                ? new Home(likelyHome(Path.of(target)).toString(), "")
                : new Home(in.readUTF(), in.readUTF());
        return new StagedFile(target, length, home, true);
    }

    /** Version 1 does not name the sink's folder. */
    private Path likelyHome(Path target) {
        return target.startsWith(folder) ? folder : Folders.parentOf(target);
    }

    private abstract static class Form<E> implements SimpleVersionedSerializer<E> {
        abstract void write(E value, DataOutput out) throws IOException;

        abstract E read(int version, DataInput in) throws IOException;

        @Override
        public int getVersion() {
            return VERSION;
        }

        @Override
        public byte[] serialize(E value) throws IOException {
            DataOutputSerializer out = new DataOutputSerializer(256);
            write(value, out);
            return out.getCopyOfBuffer();
        }

        @Override
        public E deserialize(int version, byte[] serialized) throws IOException {
            if (version > VERSION) {
                throw new IOException("The file sink's state has version " + version + ", from a later release.");
            }
            return read(version, new DataInputDeserializer(serialized, 0, serialized.length));
        }
    }
}
