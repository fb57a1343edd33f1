package dev.headrace.datastream.runtime.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;

/** The folders that hold checkpoints. */
final class Folders {
    private Folders() {}

    /** Safe on any file system. The checksum keeps apart the names that differ only in what is replaced, or in case. */
    static String nameFor(String jobName) {
        String plain = jobName.replaceAll("[^A-Za-z0-9]+", "-").replaceAll("^-|-$", "");
        byte[] bytes = jobName.getBytes(UTF_8);
        return (plain.isEmpty() ? "job" : plain.substring(0, Math.min(60, plain.length()))) + "-"
                + HexFormat.of().toHexDigits(Checksums.of(bytes, bytes.length));
    }

    /** Makes a folder and those above it, so that they outlast a power cut, and returns its absolute path. */
    static Path create(Path path) throws IOException {
        Path folder = path.toAbsolutePath().normalize();
        Path parent = folder.getParent();
        if (parent != null && !Files.isDirectory(folder)) {
            create(parent);
            Files.createDirectories(folder);
            Disk.current.syncFolder(parent);
        }
        return folder;
    }
}
