package dev.headrace.paimon;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.paimon.KeyValueFileStore;
import org.apache.paimon.data.BinaryRow;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.io.DataFileMeta;
import org.apache.paimon.manifest.FileKind;
import org.apache.paimon.manifest.ManifestEntry;
import org.apache.paimon.table.FileStoreTable;

/**
 * The live files of a table with a primary key. Of two rows with one key, Paimon takes the one with the higher sequence
 * number. Each writer counts for itself, so with two of them that need not be the row of the later commit, and a tie
 * goes by which other files the bucket has. So once a bucket's files are out of order, any commit to it may change any
 * of its rows, until a compaction has merged them.
 */
final class FileOrder {
    private final Comparator<InternalRow> keys;
    private final boolean orderedByField;
    // Each bucket's files, in the order of their commits.
    private final Map<Bucket, List<Span>> live = new HashMap<>();
    private final Set<Bucket> disordered = new HashSet<>();

    private record Bucket(BinaryRow partition, int number) {
        Bucket(ManifestEntry file) {
            this(file.partition(), file.bucket());
        }
    }

    private record Span(
            String file, int level, BinaryRow firstKey, BinaryRow lastKey, long firstNumber, long lastNumber) {
        Span(DataFileMeta file) {
            this(
                    file.fileName(),
                    file.level(),
                    file.minKey(),
                    file.maxKey(),
                    file.minSequenceNumber(),
                    file.maxSequenceNumber());
        }
    }

    FileOrder(FileStoreTable table, List<ManifestEntry> files) {
        keys = ((KeyValueFileStore) table.store()).newKeyComparator();
        orderedByField = !table.coreOptions().sequenceField().isEmpty();
        files.forEach(file -> filesBeside(file).add(new Span(file.file())));
        live.forEach((bucket, spans) -> {
            if (!isInOrder(spans)) {
                disordered.add(bucket);
            }
        });
    }

    private List<Span> filesBeside(ManifestEntry file) {
        return live.computeIfAbsent(new Bucket(file), absent -> new ArrayList<>());
    }

    /** Takes in a commit's new files, and tells whether their rows outrank all earlier ones, and change no others. */
    boolean append(List<ManifestEntry> added) {
        for (ManifestEntry file : added) {
            Span newer = new Span(file.file());
            if (isDisordered(file) || filesBeside(file).stream().anyMatch(older -> outOfOrder(older, newer))) {
                return false;
            }
            filesBeside(file).add(newer);
        }
        return true;
    }

    /** Takes in a compaction, and tells whether the table's rows are sure to be as they were. */
    boolean compact(List<ManifestEntry> changes) {
        List<ManifestEntry> removed = ofKind(FileKind.DELETE, changes);
        List<ManifestEntry> added = ofKind(FileKind.ADD, changes);
        for (ManifestEntry file : removed) {
            filesBeside(file).removeIf(span -> span.file().equals(file.fileName()) && span.level() == file.level());
        }
        if (removed.stream().anyMatch(file -> isDisordered(file) || (orderedByField && mayUncover(file, added)))) {
            return false;
        }
        added.forEach(file -> filesBeside(file).add(new Span(file.file())));
        live.values().removeIf(List::isEmpty);
        return true;
    }

    static List<ManifestEntry> ofKind(FileKind kind, List<ManifestEntry> changes) {
        return changes.stream().filter(change -> change.kind() == kind).toList();
    }

    private boolean isDisordered(ManifestEntry file) {
        return disordered.contains(new Bucket(file));
    }

    /** A higher level is older, and so is an earlier commit on the same level. */
    private boolean isInOrder(List<Span> bucket) {
        List<Span> byAge = bucket.stream()
                .sorted(Comparator.comparingInt(Span::level).reversed())
                .toList();
        for (int newer = 1; newer < byAge.size(); newer++) {
            for (int older = 0; older < newer; older++) {
                if (outOfOrder(byAge.get(older), byAge.get(newer))) {
                    return false;
                }
            }
        }
        return true;
    }

    /** With a sequence field, a delete in an older file hides a newer file's row with a lower value, until it is dropped. */
    private boolean mayUncover(ManifestEntry removed, List<ManifestEntry> added) {
        Span gone = new Span(removed.file());
        return hasDeletes(removed)
                && added.stream().noneMatch(file -> new Bucket(file).equals(new Bucket(removed)) && hasDeletes(file))
                && filesBeside(removed).stream().anyMatch(left -> left.level() <= gone.level() && overlap(left, gone));
    }

    private static boolean hasDeletes(ManifestEntry file) {
        return file.file().deleteRowCount().orElse(1L) > 0;
    }

    private boolean outOfOrder(Span older, Span newer) {
        return newer.firstNumber() <= older.lastNumber() && overlap(older, newer);
    }

    private boolean overlap(Span first, Span second) {
        return keys.compare(first.firstKey(), second.lastKey()) <= 0
                && keys.compare(second.firstKey(), first.lastKey()) <= 0;
    }
}
