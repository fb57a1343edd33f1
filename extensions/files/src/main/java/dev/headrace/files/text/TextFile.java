package dev.headrace.files.text;

import dev.headrace.datastream.connector.BadInputException;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.zip.GZIPInputStream;
import java.util.zip.InflaterInputStream;
import java.util.zip.ZipException;

/**
 * A file of text, and how to read it.
 *
 * @param limit the most characters of a record
 * @param charsetSetting how users name another charset, for messages
 * @param limitSetting how users raise the limit, for messages
 */
public record TextFile(String path, Charset charset, int limit, String charsetSetting, String limitSetting) {
    /** Whether decoding can start at any character's first byte, and a byte 0x0A is always a line feed. */
    public boolean isByteAddressable() {
        boolean singleByte = charset.canEncode() && charset.newEncoder().maxBytesPerChar() == 1;
        return (singleByte || charset.equals(StandardCharsets.UTF_8))
                && Arrays.equals("\n".getBytes(charset), new byte[] {'\n'});
    }

    public boolean isCompressed() {
        return switch (extension()) {
            case "gz", "gzip", "deflate", "bz2", "xz", "zst", "zip" -> true;
            default -> false;
        };
    }

    private String extension() {
        int dot = path.lastIndexOf('.');
        return dot < 0 ? "" : path.substring(dot + 1).toLowerCase(Locale.ROOT);
    }

    /** The decompressed bytes from {@code offset} on. */
    InputStream open(long offset) throws IOException {
        FileChannel channel = FileChannel.open(Path.of(path));
        try {
            if (!isCompressed()) {
                // A pipe has no position to set.
                return Channels.newInputStream(offset == 0 ? channel : channel.position(offset));
            }
            InputStream bytes = decompressed(Channels.newInputStream(channel));
            bytes.skipNBytes(offset);
            return new Decompressed(bytes, channel);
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
    IOException unreadable(IOException cause) {
        String message = path + " cannot be read to its end: " + cause;
        return cause instanceof ZipException || cause instanceof EOFException
                ? new BadInputException(message, cause)
                : new IOException(message, cause);
    }

    /** The offset after the first line feed among the {@code within} bytes from {@code offset} on, or -1. */
    long nextLineStart(long offset, long within) throws IOException {
        try (InputStream bytes = new BufferedInputStream(open(offset))) {
            for (long read = 1; read <= within; read++) {
                if (bytes.read() == '\n') {
                    return offset + read;
                }
            }
            return -1;
        }
    }

    long countLinesBefore(long offset) throws IOException {
        long lines = 0;
        int chunk = 1 << 16;
        byte previous = 0;
        try (InputStream bytes = open(0)) {
            for (long done = 0; done < offset; done += chunk) {
                for (byte value : bytes.readNBytes((int) Math.min(chunk, offset - done))) {
                    lines += value == '\r' || (value == '\n' && previous != '\r') ? 1 : 0;
                    previous = value;
                }
            }
        }
        return lines;
    }

    /** A file's decompressed bytes, which can tell how far the file itself has been read. */
    static final class Decompressed extends FilterInputStream {
        private final FileChannel stored;

        private Decompressed(InputStream bytes, FileChannel stored) {
            super(bytes);
            this.stored = stored;
        }

        long storedOffset() throws IOException {
            return stored.position();
        }
    }
}
