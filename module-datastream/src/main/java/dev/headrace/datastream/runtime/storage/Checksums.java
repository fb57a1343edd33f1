package dev.headrace.datastream.runtime.storage;

import dev.headrace.datastream.spi.storage.Upload;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.zip.CRC32C;

/** CRC-32C. */
final class Checksums {
    private Checksums() {}

    record Digest(long length, int checksum) {}

    static int of(byte[] bytes, int length) {
        CRC32C checksum = new CRC32C();
        checksum.update(bytes, 0, length);
        return (int) checksum.getValue();
    }

    /** Closes the source, as do the methods below. */
    static Digest of(InputStream source) throws IOException {
        return copy(source, OutputStream.nullOutputStream());
    }

    static Digest upload(InputStream source, StoragePath target) throws IOException {
        try (source;
                Upload upload = target.create()) {
            Digest digest = copy(source, upload);
            upload.finish();
            return digest;
        }
    }

    static Digest copy(InputStream source, OutputStream target) throws IOException {
        CRC32C checksum = new CRC32C();
        byte[] buffer = new byte[128 << 10];
        long length = 0;
        try (source) {
            for (int read = source.read(buffer); read >= 0; read = source.read(buffer)) {
                checksum.update(buffer, 0, read);
                target.write(buffer, 0, read);
                length += read;
            }
        }
        return new Digest(length, (int) checksum.getValue());
    }
}
