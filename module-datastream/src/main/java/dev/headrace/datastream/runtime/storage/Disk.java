package dev.headrace.datastream.runtime.storage;

import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.headrace.memory.WorkFolder;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** Every step by which checkpoints change the disk, in one place so that tests can make each of them fail. */
class Disk {
    static volatile Disk current = new Disk();

    void createFolder(Path folder) throws IOException {
        Files.createDirectory(folder);
    }

    void write(Path file, FileChannel channel, ByteBuffer bytes, long position) throws IOException {
        long next = position;
        while (bytes.hasRemaining()) {
            next += channel.write(bytes, next);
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

    void rename(Path from, Path to) throws IOException {
        Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
    }

    void copy(Path from, Path to) throws IOException {
        Files.copy(from, to);
    }

    /** Gives a file that never changes a second name. False if the file system cannot, or the file has gone. */
    boolean link(Path existing, Path link) {
        try {
            Files.createLink(link, existing);
            return true;
        } catch (IOException | UnsupportedOperationException e) {
            return false;
        }
    }

    void delete(Path fileOrFolder) throws IOException {
        WorkFolder.delete(fileOrFolder);
    }
}
