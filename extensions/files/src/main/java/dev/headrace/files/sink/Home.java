package dev.headrace.files.sink;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * The folder of a sink, and what tells it from another at the same path, such as an empty mount point.
 *
 * @param identity empty if it is not known
 */
record Home(String path, String identity) {
    static Home at(Path folder) throws IOException {
        // Not the device, whose number may change when it is mounted again.
        boolean unix = folder.getFileSystem().supportedFileAttributeViews().contains("unix");
        return new Home(
                folder.toString(), String.valueOf(Files.getAttribute(folder, unix ? "unix:ino" : "creationTime")));
    }

    /** Whether a file that is missing from it must have been taken away, and has not left with the folder. */
    boolean isStillThere() throws IOException {
        Path folder = Path.of(path);
        return Files.isDirectory(folder) && (identity.isEmpty() || equals(at(folder)));
    }
}
