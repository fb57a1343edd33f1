package dev.headrace.files;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;

/** Cuts files after line feeds. */
final class LineFeeds {
    // Below this, a part is not worth a thread. It is also how far to look for the end of a line.
    private static final long SMALLEST_PART = 1 << 20;

    private LineFeeds() {}

    /** At most {@code parts} splits of about equal size that together are the file. */
    static List<FileSourceSplit> split(java.nio.file.Path file, int parts) throws IOException {
        long size = Files.size(file);
        long count = Math.min(parts, size / SMALLEST_PART);
        List<FileSourceSplit> splits = new ArrayList<>();
        long start = 0;
        for (int part = 1; part < count; part++) {
            long cut = nextLineStart(file, size / count * part);
            if (cut > start) {
                splits.add(new FileSourceSplit(file.toString(), start, cut));
                start = cut;
            }
        }
        splits.add(new FileSourceSplit(file.toString(), start, Long.MAX_VALUE));
        return splits;
    }

    /** The offset after the first line feed from {@code offset} on, or -1 if none is near. */
    private static long nextLineStart(java.nio.file.Path file, long offset) throws IOException {
        try (InputStream bytes =
                new BufferedInputStream(new FileSourceSplit(file.toString(), offset, Long.MAX_VALUE).open())) {
            for (long read = 1; read <= SMALLEST_PART; read++) {
                if (bytes.read() == '\n') {
                    return offset + read;
                }
            }
            return -1;
        }
    }

    /** The lines before a split. Only an error message needs them, so they are counted only then. */
    static long countBefore(FileSourceSplit split) throws IOException {
        long lines = 0;
        if (split.start() > 0) {
            try (InputStream bytes = Files.newInputStream(java.nio.file.Path.of(split.file()))) {
                for (long offset = 0; offset < split.start(); offset += SMALLEST_PART) {
                    for (byte value : bytes.readNBytes((int) Math.min(SMALLEST_PART, split.start() - offset))) {
                        lines += value == '\n' ? 1 : 0;
                    }
                }
            }
        }
        return lines;
    }
}
