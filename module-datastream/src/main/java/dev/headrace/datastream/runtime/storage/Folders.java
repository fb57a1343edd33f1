package dev.headrace.datastream.runtime.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.NavigableSet;
import java.util.TreeSet;

/** The folders that hold checkpoints. */
public final class Folders {
    private Folders() {}

    /** Safe on any file system. The checksum keeps apart the names that differ only in what is replaced, or in case. */
    static String nameFor(String jobName) {
        String plain = jobName.replaceAll("[^A-Za-z0-9]+", "-").replaceAll("^-|-$", "");
        byte[] bytes = jobName.getBytes(UTF_8);
        return (plain.isEmpty() ? "job" : plain.substring(0, Math.min(60, plain.length()))) + "-"
                + HexFormat.of().toHexDigits(Checksums.of(bytes, bytes.length));
    }

    /** Makes a folder and those above it, so that they outlast a power cut, and returns its absolute path. */
    public static Path create(Path path) throws IOException {
        Path folder = path.toAbsolutePath().normalize();
        Path parent = folder.getParent();
        if (parent != null && !Files.isDirectory(folder)) {
            create(parent);
            Files.createDirectories(folder);
            Disk.current.syncFolder(parent);
        }
        return folder;
    }

    /** Makes the names in a folder outlast a power cut. */
    public static void sync(Path folder) throws IOException {
        Disk.current.syncFolder(folder);
    }

    /** The numbers that follow the prefix in the names within a folder. */
    public static NavigableSet<Long> numbersIn(Path folder, String prefix) throws IOException {
        NavigableSet<Long> numbers = new TreeSet<>();
        try (DirectoryStream<Path> all = Files.newDirectoryStream(folder, prefix + "*")) {
            for (Path path : all) {
                String digits = path.getFileName().toString().substring(prefix.length());
                if (digits.matches("0|[1-9][0-9]{0,17}")) {
                    numbers.add(Long.parseLong(digits));
                }
            }
        }
        return numbers;
    }
}
