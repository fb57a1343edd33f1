package dev.headrace.rocksdb.engine;

import dev.headrace.memory.WorkFolder;
import java.io.IOException;
import java.util.List;
import org.rocksdb.NativeLibraryLoader;
import org.rocksdb.RocksDB;

/** Loads RocksDB's native code. Left to itself, RocksDB leaves a copy of it behind whenever a process is killed. */
final class NativeLibrary {
    private static boolean loaded;

    private NativeLibrary() {}

    static synchronized void load(List<String> tempDirectories) throws IOException {
        if (loaded) {
            return;
        }
        WorkFolder folder = WorkFolder.create(tempDirectories);
        try {
            NativeLibraryLoader.getInstance().loadLibrary(folder.path().toString());
            RocksDB.loadLibrary();
            loaded = true;
        } catch (UnsatisfiedLinkError e) {
            throw new IOException(
                    "Cannot load RocksDB's native library: %s. If %s forbids running programs, set io.tmp.dirs to a directory that allows it."
                            .formatted(e.getMessage(), folder.path().getParent()),
                    e);
        } finally {
            try {
                folder.close();
            } catch (IOException e) {
                // Windows keeps the file while it is loaded. The next process removes it.
            }
        }
    }
}
