package dev.headrace.files;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/** Finds the files that a path stands for. */
final class FileListing extends SimpleFileVisitor<Path> {
    private final Path root;
    private final List<Path> files = new ArrayList<>();

    private FileListing(Path root) {
        this.root = root;
    }

    /** The file itself, or the files below a folder, by name. Names below it that start with a dot or an underscore are left out. */
    static List<Path> of(Path root) throws IOException {
        FileListing listing = new FileListing(root);
        Files.walkFileTree(root, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, listing);
        Collections.sort(listing.files);
        return listing.files;
    }

    @Override
    public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
        return isHidden(folder) ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
    }

    @Override
    public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) throws IOException {
        if (!isHidden(file)) {
            if (!Files.isReadable(file)) {
                throw unreadable(file);
            }
            files.add(file);
        }
        return FileVisitResult.CONTINUE;
    }

    @Override
    public FileVisitResult visitFileFailed(Path file, IOException cause) throws IOException {
        if (isHidden(file)) {
            return FileVisitResult.CONTINUE;
        }
        throw cause instanceof NoSuchFileException || cause instanceof AccessDeniedException
                ? unreadable(file)
                : new IOException(file + " cannot be listed: " + cause, cause);
    }

    private static IOException unreadable(Path file) {
        return new FileNotFoundException(
                file + (Files.notExists(file) ? ": no such file or folder." : ": permission denied."));
    }

    private boolean isHidden(Path path) {
        String name = String.valueOf(path.getFileName());
        return !path.equals(root) && (name.startsWith(".") || name.startsWith("_"));
    }
}
