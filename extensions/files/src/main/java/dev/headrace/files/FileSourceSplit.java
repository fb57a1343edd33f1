package dev.headrace.files;

import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.util.Locale;
import java.util.zip.GZIPInputStream;
import java.util.zip.InflaterInputStream;
import java.util.zip.ZipException;

/**
 * The bytes of a file from {@code start} to {@code end}, which lie on record boundaries.
 *
 * @param end {@code Long.MAX_VALUE} for the rest of the file, so that a pipe, whose size is unknown, is read whole
 */
public record FileSourceSplit(String file, long start, long end) implements Serializable {
    static FileSourceSplit whole(java.nio.file.Path file) {
        return new FileSourceSplit(file.toString(), 0, Long.MAX_VALUE);
    }

    boolean isCompressed() {
        return switch (extension()) {
            case "gz", "gzip", "deflate", "bz2", "xz", "zst", "zip" -> true;
            default -> false;
        };
    }

    private String extension() {
        int dot = file.lastIndexOf('.');
        return dot < 0 ? "" : file.substring(dot + 1).toLowerCase(Locale.ROOT);
    }

    private InputStream decompressed(InputStream bytes) throws IOException {
        return switch (extension()) {
            case "gz", "gzip" -> new GZIPInputStream(bytes, 1 << 16);
            case "deflate" -> new InflaterInputStream(bytes);
            default -> throw new ZipException("only gzip and deflate are decompressed; unpack the file first.");
        };
    }

    /** The file from the split's start on, decompressed. The caller stops at its end. */
    InputStream open() throws IOException {
        FileChannel channel = FileChannel.open(java.nio.file.Path.of(file));
        try {
            InputStream bytes = Channels.newInputStream(start == 0 ? channel : channel.position(start));
            return isCompressed() ? decompressed(bytes) : bytes;
        } catch (IOException e) {
            channel.close();
            throw new IOException(file + " cannot be read: " + e, e);
        }
    }

    @Override
    public String toString() {
        return start == 0 ? file : file + " from byte " + start;
    }
}
