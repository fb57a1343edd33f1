package dev.headrace.files;

import dev.headrace.datastream.connector.BadInputException;
import dev.headrace.formats.text.Input;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.zip.GZIPInputStream;
import java.util.zip.InflaterInputStream;
import java.util.zip.ZipException;

/** The decompressed bytes of a file, for one reader. */
final class StoredFile implements Input {
    private final String path;
    private final List<FileChannel> opened = new ArrayList<>();

    StoredFile(String path) {
        this.path = path;
    }

    @Override
    public String name() {
        return path;
    }

    @Override
    public boolean isRepeatable() {
        return Files.isRegularFile(Path.of(path));
    }

    boolean isCompressed() {
        return switch (extension()) {
            case "gz", "gzip", "deflate", "bz2", "xz", "zst", "zip" -> true;
            default -> false;
        };
    }

    private String extension() {
        int dot = path.lastIndexOf('.');
        return dot < 0 ? "" : path.substring(dot + 1).toLowerCase(Locale.ROOT);
    }

    @Override
    public InputStream open(long offset) throws IOException {
        FileChannel channel = FileChannel.open(Path.of(path));
        opened.add(channel);
        try {
            // A pipe has no position to set.
            InputStream bytes =
                    Channels.newInputStream(offset == 0 || isCompressed() ? channel : channel.position(offset));
            if (isCompressed()) {
                bytes = decompressed(bytes);
                bytes.skipNBytes(offset);
            }
            return new FilterInputStream(bytes) {
                @Override
                public int read(byte[] target, int start, int room) throws IOException {
                    try {
                        return super.read(target, start, room);
                    } catch (IOException e) {
                        throw unreadable(e);
                    }
                }
            };
        } catch (IOException e) {
            channel.close();
            throw unreadable(e);
        }
    }

    private InputStream decompressed(InputStream bytes) throws IOException {
        return switch (extension()) {
            case "gz", "gzip" -> new GZIPInputStream(bytes, 1 << 16);
            case "deflate" -> new InflaterInputStream(bytes);
            default -> throw new ZipException("only gzip and deflate are decompressed; unpack the file first.");
        };
    }

    /** A damaged archive stays damaged, but a disk may recover. */
    private IOException unreadable(IOException cause) {
        String message = path + " cannot be read to its end: " + cause;
        return cause instanceof ZipException || cause instanceof EOFException
                ? new BadInputException(message, cause)
                : new IOException(message, cause);
    }

    /** How far the file itself has been read, whether it is compressed or not. Not for a pipe. */
    long storedOffset() throws IOException {
        long furthest = 0;
        for (FileChannel channel : opened) {
            furthest = Math.max(furthest, channel.isOpen() ? channel.position() : 0);
        }
        return furthest;
    }
}
