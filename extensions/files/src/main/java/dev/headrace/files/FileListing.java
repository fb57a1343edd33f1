package dev.headrace.files;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the files that a path stands for. */
final class FileListing extends SimpleFileVisitor<Path> {
    /** A file, what the file system knows it by, if anything, and when it was made. */
    record Found(FileSourceSplit whole, @Nullable Object key, FileTime created) {
        /** Whether it is not the file that had its name earlier. A deleted file's key may be used again at once. */
        boolean replaces(Found earlier) throws IOException {
            return !Objects.equals(key, earlier.key) || (!created.equals(earlier.created) && knowsCreationTimes());
        }

        // Where they are not kept, Java gives the time of the last change. A replacement has changed the folder.
        private boolean knowsCreationTimes() throws IOException {
            BasicFileAttributes folder =
                    Files.readAttributes(Path.of(whole.file()).getParent(), BasicFileAttributes.class);
            return !folder.creationTime().equals(folder.lastModifiedTime());
        }
    }

    private final Path root;
    private final List<Found> files = new ArrayList<>();

    private FileListing(Path root) {
        this.root = root;
    }

    /** The file itself, or the files below a folder, by name. Names below it that start with a dot or an underscore are left out. */
    static List<Found> of(Path root) throws IOException {
        FileListing listing = new FileListing(root);
        Files.walkFileTree(root, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, listing);
        listing.files.sort(Comparator.comparing(found -> found.whole().file()));
        return listing.files;
    }

    @Override
    public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
        return isHidden(folder) ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
    }

    @Override
    public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) throws IOException {
        if (!isHidden(file)) {
            if (Files.isReadable(file)) {
                files.add(new Found(
                        FileSourceSplit.whole(file, attributes), attributes.fileKey(), attributes.creationTime()));
            } else if (!hasVanished(file)) {
                throw unreadable(file);
            }
        }
        return FileVisitResult.CONTINUE;
    }

    @Override
    public FileVisitResult visitFileFailed(Path file, IOException cause) throws IOException {
        if (isHidden(file) || hasVanished(file)) {
            return FileVisitResult.CONTINUE;
        }
        throw cause instanceof NoSuchFileException || cause instanceof AccessDeniedException
                ? unreadable(file)
                : new IOException(file + " cannot be listed: " + cause, cause);
    }

    /** Whether it was taken away while the folder was being listed. */
    private boolean hasVanished(Path file) {
        return !file.equals(root) && Files.notExists(file, LinkOption.NOFOLLOW_LINKS);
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
