package dev.headrace.files.sink;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.UserDefinedFileAttributeView;
import java.util.List;
import java.util.UUID;

/**
 * The folder of a sink, and what tells it from another at the same path, such as an empty mount point. That is the name of
 * an extended attribute, since a deleted folder's inode is used again at once, and the roots of all disks have the same one.
 * The inode serves only where the folder takes no attributes.
 *
 * @param identity empty if it is not known
 */
record Home(String path, String identity) {
    private static final String MARK = "headrace.sink.";

    /** Writers that start together may each add a mark, and none replaces another. */
    static Home at(Path folder) throws IOException {
        List<String> marks = marksOf(folder);
        return new Home(folder.toString(), marks.isEmpty() ? mark(folder) : marks.get(0));
    }

    /** Whether a file that is missing from it must have been taken away, and has not left with the folder. */
    boolean isStillThere() throws IOException {
        Path folder = Path.of(path);
        return Files.isDirectory(folder)
                && (identity.isEmpty() || marksOf(folder).contains(identity) || identity.equals(inodeOf(folder)));
    }

    private static List<String> marksOf(Path folder) throws IOException {
        try {
            return attributesOf(folder).list().stream()
                    .filter(name -> name.startsWith(MARK))
                    .toList();
        } catch (FileSystemException takesNone) {
            return List.of();
        }
    }

    private static String mark(Path folder) throws IOException {
        String mark = MARK + UUID.randomUUID();
        try {
            attributesOf(folder).write(mark, ByteBuffer.wrap(new byte[1]));
        } catch (FileSystemException takesNone) {
            return inodeOf(folder);
        }
        Folders.sync(folder);
        return mark;
    }

    private static UserDefinedFileAttributeView attributesOf(Path folder) throws FileSystemException {
        var attributes = Files.getFileAttributeView(folder, UserDefinedFileAttributeView.class);
        if (attributes == null) {
            throw new FileSystemException(folder.toString());
        }
        return attributes;
    }

    // Not the device, whose number may change when it is mounted again.
    private static String inodeOf(Path folder) throws IOException {
        boolean unix = folder.getFileSystem().supportedFileAttributeViews().contains("unix");
        return String.valueOf(Files.getAttribute(folder, unix ? "unix:ino" : "creationTime"));
    }
}
