package dev.headrace.flink.state;

import dev.headrace.datastream.job.InvalidProgramException;
import dev.headrace.datastream.spi.snapshot.StateHeader;
import dev.headrace.datastream.spi.snapshot.StoredKeyedPart;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What {@link KeyGroupWriter} wrote, in a temporary file. Flink offers the groups once and in its own order, and a back
 * end reads one piece of state after another.
 */
final class KeyGroupSpool implements Closeable {
    private final FileChannel file;
    private final DataOutputStream appending;
    private final boolean hasAllGroups;
    private final Map<List<Object>, Part> partByHeader = new LinkedHashMap<>();

    KeyGroupSpool(Path directory, boolean hasAllGroups) throws IOException {
        this.hasAllGroups = hasAllGroups;
        file = FileChannel.open(
                Files.createTempFile(directory, "headrace-restore", null),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
        appending = new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(file), 1 << 16));
    }

    void add(int group, InputStream stored) throws IOException {
        DataInputStream source = new DataInputStream(stored);
        while (source.readBoolean()) {
            long offset = file.position();
            try (InputStream entries = Blocks.readFrom(source);
                    OutputStream copy = Blocks.writeTo(appending)) {
                entries.transferTo(copy);
            }
            appending.flush();
            try (DataInputStream trailer = Blocks.readFrom(source)) {
                Section section = new Section(group, trailer.readLong(), offset);
                StateHeader header = Blocks.readHeader(trailer);
                partByHeader
                        .computeIfAbsent(
                                List.of(header.name(), header.kind(), ByteBuffer.wrap(header.format())),
                                absent -> new Part(header))
                        .sections
                        .add(section);
            }
        }
    }

    List<StoredKeyedPart> parts() {
        return List.copyOf(partByHeader.values());
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    private record Section(int group, long entries, long offset) {}

    private final class Part implements StoredKeyedPart {
        private final StateHeader header;
        private final List<Section> sections = new ArrayList<>();

        Part(StateHeader header) {
            this.header = header;
        }

        @Override
        public StateHeader header() {
            return header;
        }

        /** Flink refuses to change the number of key groups. */
        @Override
        public boolean isRegrouped() {
            return false;
        }

        @Override
        public void readAll(GroupReader reader) throws IOException {
            if (!hasAllGroups) {
                throw new InvalidProgramException(
                        ("The keys of the state \"%s\" have changed their type, and so their subtasks. Restore it once at "
                                        + "parallelism 1, and go on from a savepoint taken then.")
                                .formatted(header.name()));
            }
            read(reader);
        }

        @Override
        public void read(GroupReader reader) throws IOException {
            sections.sort(Comparator.comparingInt(Section::group));
            for (Section section : sections) {
                if (section.entries() > 0) {
                    InputStream rest =
                            new BufferedInputStream(Channels.newInputStream(file.position(section.offset())));
                    reader.read(section.group(), section.entries(), Blocks.readFrom(new DataInputStream(rest)));
                }
            }
        }
    }
}
