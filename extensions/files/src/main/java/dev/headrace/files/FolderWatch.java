package dev.headrace.files;

import dev.headrace.datastream.connector.BadInputException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Tells which files of a watched folder are new and complete, from one listing to the next. One thread at a time. */
final class FolderWatch {
    private Map<String, FileListing.Found> previous = new HashMap<>();
    private final Map<String, FileListing.Found> taken = new HashMap<>();

    /** A file is taken to be complete once two listings in a row agree on its size and time. */
    List<FileSourceSplit> newlyComplete(List<FileListing.Found> listing) throws IOException {
        Map<String, FileListing.Found> current = new HashMap<>();
        List<FileSourceSplit> complete = new ArrayList<>();
        for (FileListing.Found found : listing) {
            FileSourceSplit file = found.whole();
            current.put(file.file(), found);
            FileListing.Found read = taken.get(file.file());
            FileListing.Found before = previous.get(file.file());
            if (read != null && read.whole().isSameVersion(file)) {
                continue;
            }
            // Another file that was moved over it has another identity, and is new.
            if (read != null && Objects.equals(read.identity(), found.identity())) {
                throw changed(read.whole(), file);
            }
            taken.remove(file.file());
            // An empty file may have been created and not written yet, and holds nothing to miss.
            if (before != null && before.whole().isSameVersion(file) && file.size() > 0) {
                taken.put(file.file(), found);
                complete.add(file);
            }
        }
        taken.keySet().retainAll(current.keySet());
        previous = current;
        return complete;
    }

    /** Goes on from a checkpoint. Files that are gone since do no harm, and those that changed are refused. */
    void resume(List<FileSourceSplit> listed, List<FileListing.Found> listing) throws IOException {
        Map<java.nio.file.Path, List<FileSourceSplit>> versions = new HashMap<>();
        for (FileSourceSplit split : listed) {
            versions.computeIfAbsent(split.normalPath(), path -> new ArrayList<>())
                    .add(split);
        }
        for (FileListing.Found found : listing) {
            List<FileSourceSplit> earlier = versions.get(found.whole().normalPath());
            if (earlier != null) {
                if (earlier.stream().noneMatch(found.whole()::isSameVersion)) {
                    throw changed(earlier.get(earlier.size() - 1), found.whole());
                }
                taken.put(found.whole().file(), found);
            }
        }
    }

    private static BadInputException changed(FileSourceSplit then, FileSourceSplit now) {
        return new BadInputException(then.describeChange(now)
                + " Rename it to have it read whole, or take it away. To keep a file from being read too soon, write it"
                + " under a name that starts with a dot, and then rename it.");
    }
}
