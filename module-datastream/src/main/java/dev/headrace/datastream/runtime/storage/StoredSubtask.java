package dev.headrace.datastream.runtime.storage;

import dev.headrace.datastream.runtime.storage.Manifest.FileEntry;
import dev.headrace.datastream.runtime.storage.Manifest.GroupEntry;
import dev.headrace.datastream.runtime.storage.Manifest.KeyedEntry;
import dev.headrace.datastream.runtime.storage.Manifest.ListEntry;
import dev.headrace.datastream.runtime.storage.Manifest.SubtaskEntry;
import dev.headrace.datastream.spi.snapshot.StateHeader;
import dev.headrace.datastream.spi.snapshot.StoredFilesPart;
import dev.headrace.datastream.spi.snapshot.StoredKeyedPart;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Reads what one former subtask stored. */
record StoredSubtask(StoragePath folder, SubtaskEntry entry) {
    List<byte[]> elements(ListEntry list, IntPredicate wanted) throws IOException {
        List<byte[]> elements = new ArrayList<>();
        BlockReader reader = new BlockReader(folder, entry.blocks());
        DataInputStream bytes = new DataInputStream(reader.open(list.span()));
        for (int index = 0; index < list.elements(); index++) {
            int length = bytes.readInt();
            if (length < 0 || length > bytes.available()) {
                throw reader.damaged("has a list element longer than its list");
            }
            if (wanted.test(index)) {
                byte[] element = new byte[length];
                bytes.readFully(element);
                elements.add(element);
            } else {
                bytes.skipNBytes(length);
            }
        }
        return elements;
    }

    StoredKeyedPart keyed(KeyedEntry keyed, boolean isRegrouped, IntPredicate ownsGroup) {
        return new StoredKeyedPart() {
            @Override
            public StateHeader header() {
                return keyed.header();
            }

            @Override
            public boolean isRegrouped() {
                return isRegrouped;
            }

            @Override
            public void read(GroupReader reader) throws IOException {
                offer(keyed, isRegrouped ? group -> true : ownsGroup, reader);
            }

            @Override
            public void readAll(GroupReader reader) throws IOException {
                offer(keyed, group -> true, reader);
            }
        };
    }

    private void offer(KeyedEntry keyed, IntPredicate wanted, StoredKeyedPart.GroupReader target) throws IOException {
        List<GroupEntry> groups = keyed.groups().stream()
                .filter(group -> wanted.test(group.group()))
                .toList();
        if (groups.isEmpty()) {
            return;
        }
        BlockReader reader = new BlockReader(folder, entry.blocks());
        for (GroupEntry group : groups) {
            target.read(group.group(), group.entries(), reader.open(group.span()));
        }
    }

    StoredFilesPart.StoredFile file(FileEntry file) {
        return new StoredFilesPart.StoredFile() {
            @Override
            public String name() {
                return file.name();
            }

            @Override
            public @Nullable String contentId() {
                return file.contentId();
            }

            @Override
            public void copyTo(Path target) throws IOException {
                Path onDisk = file.in(folder).file();
                if (file.contentId() == null || onDisk == null || !FileCalls.link(onDisk, target)) {
                    try (OutputStream copy = Files.newOutputStream(target, StandardOpenOption.CREATE_NEW)) {
                        StoredCheckpoint.readChecked(folder, file, bytes -> Checksums.copy(bytes, copy));
                    }
                }
            }
        };
    }
}
