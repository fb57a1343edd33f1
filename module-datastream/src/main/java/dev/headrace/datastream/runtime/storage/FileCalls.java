package dev.headrace.datastream.runtime.storage;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/** The steps by which a {@link DiskStore} changes files, in one place so that tests can make each of them fail. */
class FileCalls {
    static volatile FileCalls current = new FileCalls();

    FileChannel create(Path file) throws IOException {
        return FileChannel.open(file, CREATE_NEW, WRITE);
    }

    void write(Path file, FileChannel channel, ByteBuffer bytes) throws IOException {
        while (bytes.hasRemaining()) {
            channel.write(bytes);
        }
    }

    void sync(Path file) throws IOException {
        try (FileChannel channel = FileChannel.open(file, WRITE)) {
            channel.force(true);
        }
    }

    /** Makes the names in a folder last. Only POSIX systems let a folder be opened for that. */
    void syncFolder(Path folder) throws IOException {
        if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            try (FileChannel channel = FileChannel.open(folder, READ)) {
                channel.force(true);
            }
        }
    }

    /** Throws if the name is taken. A move looks before it renames, so only a link is safe from other processes. */
    void name(Path draft, Path file) throws IOException {
        if (!link(draft, file)) {
            Files.move(draft, file);
        }
    }

    /** Gives a file that never changes a second name. False if the file system cannot, or the file has gone. */
    static boolean link(Path existing, Path link) {
        try {
            Files.createLink(link, existing);
            return true;
        } catch (IOException | UnsupportedOperationException e) {
            return false;
        }
    }

    void delete(Path file) throws IOException {
        Files.deleteIfExists(file);
    }
}
