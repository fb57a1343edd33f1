package dev.headrace.datastream.spi.backend.format;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.spi.snapshot.KeyedPart;
import dev.headrace.datastream.spi.snapshot.StateHeader;
import dev.headrace.datastream.spi.snapshot.StoredKeyedPart;
import dev.headrace.datastream.spi.state.KeyGroups;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Enumeration;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One piece of keyed state as bytes, by key group. The task's thread fills and seals it; then it never changes. */
public final class FrozenPart implements KeyedPart, StoredKeyedPart {
    private final FrozenBytes bytes;
    private final @Nullable Group[] groups;
    private @Nullable StateHeader header;

    public FrozenPart(FrozenBytes bytes, int keyGroups) {
        this.bytes = bytes;
        groups = new Group[keyGroups];
    }

    public EntryWriter writerOf(int keyHash) {
        return writerOfGroup(KeyGroups.groupOf(keyHash, groups.length));
    }

    EntryWriter writerOfGroup(int index) {
        Group group = groups[index];
        if (group == null) {
            group = new Group();
            groups[index] = group;
        }
        return requireNonNull(group.writer);
    }

    public FrozenPart seal(StateHeader sealed) throws IOException {
        header = sealed;
        for (Group group : groups) {
            if (group != null) {
                group.entries = requireNonNull(group.writer).finish();
                group.writer = null;
            }
        }
        return this;
    }

    @Override
    public StateHeader header() {
        return requireNonNull(header);
    }

    @Override
    public int[] groups() {
        return IntStream.range(0, groups.length)
                .filter(index -> groups[index] != null)
                .toArray();
    }

    @Override
    public long writeGroup(int index, OutputStream target) throws IOException {
        Group group = requireNonNull(groups[index]);
        for (FrozenBytes.Block block : group.blocks) {
            target.write(bytes.read(block), 0, block.length());
        }
        return group.entries;
    }

    @Override
    public boolean isRegrouped() {
        return false;
    }

    @Override
    public void read(GroupReader reader) throws IOException {
        for (int index : groups()) {
            Group group = requireNonNull(groups[index]);
            reader.read(index, group.entries, new SequenceInputStream(streamsOf(group.blocks.iterator())));
        }
    }

    @Override
    public void readAll(GroupReader reader) throws IOException {
        read(reader);
    }

    @SuppressWarnings("JdkObsolete") // SequenceInputStream takes nothing else.
    private Enumeration<InputStream> streamsOf(Iterator<FrozenBytes.Block> blocks) {
        return new Enumeration<>() {
            @Override
            public boolean hasMoreElements() {
                return blocks.hasNext();
            }

            @Override
            public InputStream nextElement() {
                FrozenBytes.Block block = blocks.next();
                try {
                    return new ByteArrayInputStream(bytes.read(block), 0, block.length());
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
        };
    }

    private final class Group implements EntryWriter.Blocks {
        final List<FrozenBytes.Block> blocks = new ArrayList<>();

        @Nullable
        EntryWriter writer = new EntryWriter(this);

        long entries;

        @Override
        public void add(byte[] block, int length) throws IOException {
            blocks.add(bytes.add(block, length));
        }
    }
}
