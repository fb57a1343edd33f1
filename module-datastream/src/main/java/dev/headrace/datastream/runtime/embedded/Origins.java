package dev.headrace.datastream.runtime.embedded;

import dev.headrace.datastream.runtime.storage.StoragePath;
import dev.headrace.datastream.runtime.storage.StoredCheckpoint;
import java.io.IOException;

/**
 * How a checkpoint names the savepoint that it descends from. The path alone would not do: a savepoint may be moved, and
 * another may take its place.
 */
final class Origins {

    private Origins() {}

    static String of(StoredCheckpoint savepoint) {
        return identityOf(savepoint) + savepoint.path();
    }

    /** A savepoint that has been removed since is known by its path. */
    static boolean descendsFrom(StoredCheckpoint checkpoint, StoragePath savepoint) {
        String origin = checkpoint.origin();
        if (origin == null) {
            return false;
        }
        try {
            return origin.startsWith(identityOf(StoredCheckpoint.read(savepoint)));
        } catch (IOException gone) {
            return origin.substring(origin.indexOf(' ') + 1)
                    .equals(StoredCheckpoint.folderOf(savepoint).toString());
        }
    }

    private static String identityOf(StoredCheckpoint savepoint) {
        return savepoint.id() + "@" + savepoint.manifest().timestamp() + " ";
    }
}
