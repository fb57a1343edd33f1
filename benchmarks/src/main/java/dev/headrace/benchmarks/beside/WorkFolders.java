package dev.headrace.benchmarks.beside;

import dev.headrace.memory.WorkFolder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;

/** Temporary folders for a comparison. */
final class WorkFolders {
    private WorkFolders() {}

    static Path untilExit() throws IOException {
        WorkFolder folder = WorkFolder.create(List.of(System.getProperty("java.io.tmpdir")));
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            try {
                folder.close();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }));
        return folder.path();
    }
}
