package dev.headrace.files;

import dev.headrace.datastream.connector.BadInputException;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Tells which files of a watched folder are complete, from one listing to the next. One thread at a time. */
final class FolderWatch {
    private final StreamFormat<?> format;
    private final Duration interval;
    private Map<String, Seen> previous = new HashMap<>();

    /** {@code splits} is null until the file is complete, and never changes after that. */
    private record Seen(FileListing.Found found, @Nullable List<FileSourceSplit> splits) {}

    FolderWatch(StreamFormat<?> format, Duration interval) {
        this.format = format;
        this.interval = interval;
    }

    /** The splits of all complete files, old and new. */
    List<FileSourceSplit> splitsOf(List<FileListing.Found> listing, int mostParts) throws IOException {
        Map<String, Seen> current = new HashMap<>();
        List<FileSourceSplit> all = new ArrayList<>();
        for (FileListing.Found found : listing) {
            List<FileSourceSplit> splits = splitsOf(found, mostParts);
            current.put(found.whole().file(), new Seen(found, splits));
            all.addAll(splits == null ? List.of() : splits);
        }
        previous = current;
        return all;
    }

    private @Nullable List<FileSourceSplit> splitsOf(FileListing.Found found, int mostParts) throws IOException {
        FileSourceSplit file = found.whole();
        Seen before = previous.get(file.file());
        boolean unchanged = before != null && before.found.whole().isSameVersion(file);
        if (before != null && before.splits != null) {
            if (unchanged) {
                return before.splits;
            }
            if (!found.replaces(before.found)) {
                throw changed(before.found.whole(), file);
            }
        }
        boolean old = before == null && System.currentTimeMillis() - file.modified() >= interval.toMillis();
        // An empty file may have been created and not written yet, and holds nothing to miss.
        return (unchanged || old) && file.size() > 0 ? format.divide(file, mostParts) : null;
    }

    /** Goes on from a checkpoint. Files that are gone since do no harm, and those that changed are refused. */
    void resume(List<FileSourceSplit> listed, List<FileListing.Found> listing) throws IOException {
        Map<java.nio.file.Path, List<FileSourceSplit>> byPath = new HashMap<>();
        for (FileSourceSplit split : listed) {
            byPath.computeIfAbsent(split.normalPath(), path -> new ArrayList<>())
                    .add(split);
        }
        for (FileListing.Found found : listing) {
            List<FileSourceSplit> earlier = byPath.get(found.whole().normalPath());
            if (earlier != null) {
                List<FileSourceSplit> same =
                        earlier.stream().filter(found.whole()::isSameVersion).toList();
                if (same.isEmpty()) {
                    throw changed(earlier.get(earlier.size() - 1), found.whole());
                }
                previous.put(found.whole().file(), new Seen(found, same));
            }
        }
    }

    private static BadInputException changed(FileSourceSplit then, FileSourceSplit now) {
        return new BadInputException(then.describeChange(now)
                + " Rename it to have it read whole, or take it away. To keep a file from being read too soon, write it"
                + " under a name that starts with a dot, and then rename it.");
    }
}
