package dev.headrace.datastream.runtime.storage;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.spi.storage.ObjectStore;
import dev.headrace.datastream.spi.storage.Upload;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * Objects as the files below a folder. Folders within it come and go with their files. The root is never made anew, so
 * writes fail once it has been removed or its disk is no longer mounted.
 */
final class DiskStore implements ObjectStore {
    private final FileCalls calls = FileCalls.current;
    private final Path root;
    private final boolean durable;

    /** Unless it is {@code durable}, nothing is synced. */
    DiskStore(Path root, boolean durable) {
        this.root = root;
        this.durable = durable;
    }

    Path fileOf(String key) {
        return root.resolve(key);
    }

    @Override
    public Upload create(String key) throws IOException {
        Path file = fileOf(key);
        makeFolder(folderOf(file), root);
        // Not overwritten, since it may be a link to a file that another checkpoint needs.
        Files.deleteIfExists(file);
        FileChannel channel = calls.create(file);
        return new Upload() {
            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                calls.write(file, channel, ByteBuffer.wrap(bytes, offset, length));
            }

            @Override
            public void finish() throws IOException {
                if (!channel.isOpen()) {
                    throw new ClosedChannelException();
                }
                close();
                sync(file);
                syncFolder(folderOf(file));
            }

            @Override
            public void close() throws IOException {
                channel.close();
            }
        };
    }

    @Override
    public InputStream read(String key, long offset, long length) throws IOException {
        Path file = fileOf(key);
        try {
            return new Range(FileChannel.open(file), offset, length);
        } catch (FileSystemException e) {
            // A path that leads through a file has no exception of its own.
            throw e instanceof AccessDeniedException || Files.exists(file) ? e : new NoSuchFileException("" + file);
        }
    }

    @Override
    public boolean putIfAbsent(String key, byte[] bytes) throws IOException {
        Path file = fileOf(key);
        makeFolder(folderOf(file), root);
        try {
            if (bytes.length == 0) {
                calls.create(file).close();
            } else {
                putWhole(file, bytes);
            }
        } catch (FileAlreadyExistsException taken) {
            return false;
        }
        syncFolder(folderOf(file));
        return true;
    }

    private void putWhole(Path file, byte[] bytes) throws IOException {
        Path draft = file.resolveSibling(
                ".draft-" + Long.toHexString(ThreadLocalRandom.current().nextLong()));
        try {
            try (FileChannel channel = calls.create(draft)) {
                calls.write(draft, channel, ByteBuffer.wrap(bytes));
            }
            sync(draft);
            calls.name(draft, file);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    /** A symbolic link is listed as an object, so that deleting what is listed never reaches outside the root. */
    @Override
    public List<String> list(String folder) throws IOException {
        List<String> keys = new ArrayList<>();
        addKeys(folder, keys);
        keys.remove(folder);
        return keys;
    }

    private void addKeys(String folder, List<String> keys) throws IOException {
        int before = keys.size();
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(fileOf(folder))) {
            for (Path entry : entries) {
                String key = folder + entry.getFileName();
                if (Files.isDirectory(entry, NOFOLLOW_LINKS)) {
                    addKeys(key + "/", keys);
                } else {
                    keys.add(key);
                }
            }
        } catch (NoSuchFileException gone) {
            return;
        }
        if (keys.size() == before) {
            keys.add(folder);
        }
    }

    @Override
    public void delete(String key) throws IOException {
        Path file = fileOf(key);
        try {
            calls.delete(file);
            for (Path folder = folderOf(file); !folder.equals(root); folder = folderOf(folder)) {
                if (!Files.isDirectory(folder, NOFOLLOW_LINKS)) {
                    return;
                }
                Files.deleteIfExists(folder);
            }
        } catch (DirectoryNotEmptyException inUse) {
            // It goes with its last file.
        }
    }

    /** Makes a folder and those above it that are missing, except {@code top}, so that they outlast a power cut. */
    void makeFolder(Path folder, @Nullable Path top) throws IOException {
        Path parent = folder.getParent();
        if (parent == null || folder.equals(top) || Files.isDirectory(folder)) {
            return;
        }
        makeFolder(parent, top);
        try {
            Files.createDirectory(folder);
        } catch (FileAlreadyExistsException e) {
            if (!Files.isDirectory(folder)) {
                throw e;
            }
        }
        syncFolder(parent);
    }

    void sync(Path file) throws IOException {
        if (durable) {
            calls.sync(file);
        }
    }

    void syncFolder(Path folder) throws IOException {
        if (durable) {
            calls.syncFolder(folder);
        }
    }

    private static Path folderOf(Path file) {
        return requireNonNull(file.getParent());
    }

    private static final class Range extends InputStream {
        private final FileChannel channel;
        private long position;
        private long left;

        Range(FileChannel channel, long position, long length) {
            this.channel = channel;
            this.position = position;
            left = length;
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
        }

        @Override
        public int read(byte[] target, int offset, int length) throws IOException {
            if (left == 0 && length > 0) {
                return -1;
            }
            int read = channel.read(ByteBuffer.wrap(target, offset, (int) Math.min(length, left)), position);
            position += Math.max(0, read);
            left -= Math.max(0, read);
            return read;
        }

        @Override
        public void close() throws IOException {
            channel.close();
        }
    }
}
