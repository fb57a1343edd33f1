package dev.headrace.datastream.conformance;

import dev.headrace.datastream.spi.snapshot.FilesPart;
import dev.headrace.datastream.spi.snapshot.KeyedPart;
import dev.headrace.datastream.spi.snapshot.OperatorSnapshot;
import dev.headrace.datastream.spi.snapshot.RestoredState;
import dev.headrace.datastream.spi.snapshot.StateHeader;
import dev.headrace.datastream.spi.snapshot.StoredFilesPart;
import dev.headrace.datastream.spi.snapshot.StoredKeyedPart;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The keyed state in the snapshot of an operator's only subtask, read into memory. */
@SuppressWarnings("ArrayRecordComponent")
public final class Saved {
    public record File(String name, String contentId, byte[] bytes) implements StoredFilesPart.StoredFile {
        @Override
        public void copyTo(Path target) throws IOException {
            Files.write(target, bytes);
        }
    }

    private record Group(int index, long entries, byte[] bytes) {}

    private record Part(StateHeader header, List<Group> groups) implements StoredKeyedPart {
        @Override
        public boolean isRegrouped() {
            return true;
        }

        @Override
        public void read(GroupReader reader) throws IOException {
            for (Group group : groups) {
                reader.read(group.index(), group.entries(), new ByteArrayInputStream(group.bytes()));
            }
        }

        @Override
        public void readAll(GroupReader reader) throws IOException {
            read(reader);
        }
    }

    private Saved() {}

    /** Closes the snapshot. */
    public static RestoredState of(OperatorSnapshot snapshot, int keyGroups) throws IOException {
        try (snapshot) {
            List<StoredKeyedPart> keyed = new ArrayList<>();
            for (KeyedPart part : snapshot.keyed()) {
                keyed.add(copy(part));
            }
            FilesPart files = snapshot.files();
            return new RestoredState(1, List.of(), keyed, files == null ? List.of() : List.of(copy(files, keyGroups)));
        }
    }

    private static Part copy(KeyedPart part) throws IOException {
        List<Group> groups = new ArrayList<>();
        for (int group : part.groups()) {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            long entries = part.writeGroup(group, bytes);
            if (entries > 0) {
                groups.add(new Group(group, entries, bytes.toByteArray()));
            }
        }
        return new Part(part.header(), groups);
    }

    private static StoredFilesPart copy(FilesPart part, int keyGroups) throws IOException {
        List<StoredFilesPart.StoredFile> files = new ArrayList<>();
        for (FilesPart.LocalFile file : part.files()) {
            files.add(new File(file.name(), file.contentId(), Files.readAllBytes(file.path())));
        }
        return new StoredFilesPart(part.backend(), part.headers(), part.details(), files, 0, 1, keyGroups);
    }

    public static List<File> filesOf(RestoredState state) {
        return state.files().get(0).files().stream().map(File.class::cast).toList();
    }
}
