package dev.headrace.files.sink;

import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;

/** Names, makes and syncs the folders of a sink. */
final class Folders {
    private static final boolean WINDOWS = File.separatorChar == '\\';
    private static final String FORBIDDEN = WINDOWS ? "\\:*?\"<>|" : "\\";

    private Folders() {}

    /** Always at or below {@code base}, and never hidden: a leading dot and what a name cannot hold become {@code %XX}. */
    static Path ofBucket(Path base, String bucketId) {
        Path folder = base;
        for (String part : bucketId.split("/", -1)) {
            StringBuilder name = new StringBuilder();
            for (int i = 0; i < part.length(); i++) {
                char c = part.charAt(i);
                boolean escaped = c < ' ' || (c == '.' && i == 0) || FORBIDDEN.indexOf(c) >= 0;
                name.append(escaped ? "%%%02X".formatted((int) c) : c);
            }
            folder = folder.resolve(name.toString());
        }
        return folder;
    }

    /** Makes the folder and those above it, so that they outlast a power cut. */
    static void create(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            create(parentOf(folder));
            Files.createDirectories(folder);
            sync(parentOf(folder));
        }
    }

    static void sync(Path folder) throws IOException {
        // Windows cannot open a folder.
        if (!WINDOWS) {
            try (FileChannel channel = FileChannel.open(folder)) {
                channel.force(true);
            }
        }
    }

    static Path parentOf(Path path) {
        return Objects.requireNonNull(path.getParent(), path::toString);
    }
}
