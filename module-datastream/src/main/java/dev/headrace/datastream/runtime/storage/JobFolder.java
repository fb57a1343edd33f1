package dev.headrace.datastream.runtime.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headrace.datastream.runtime.storage.Manifest.FileEntry;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a job's folder held when it was listed. The names in it are the only record of what counts.
 *
 * <p>A checkpoint is complete once it has its manifest. Until then it has a mark, by which a writer that died is told from a
 * manifest that was lost.
 */
final class JobFolder {
    static final String CHECKPOINT = "chk-";
    static final String INCOMPLETE = "_incomplete";
    static final String FINISHED = "finished-";
    static final String RESULTS = "results";
    static final String SHARED = "shared";

    // Release 1 wrote checkpoints under this name, and moved them there to delete them.
    private static final String SCRAP = ".scrap-";
    private static final Pattern NUMBERED = Pattern.compile("(chk-|finished-)([1-9][0-9]{0,17})(/.*)?");

    private final StoragePath folder;
    private final List<String> keys;
    private final NavigableMap<Long, List<String>> checkpoints = new TreeMap<>();
    private final NavigableMap<Long, List<String>> finishes = new TreeMap<>();

    JobFolder(StoragePath folder) throws IOException {
        this.folder = folder;
        keys = folder.list();
        for (String key : keys) {
            Matcher name = NUMBERED.matcher(key);
            if (name.matches()) {
                (name.group(1).equals(CHECKPOINT) ? checkpoints : finishes)
                        .computeIfAbsent(Long.parseLong(name.group(2)), id -> new ArrayList<>())
                        .add(key);
            }
        }
    }

    /** Safe in any store. The checksum keeps apart the names that differ only in what is replaced, or in case. */
    static String nameFor(String jobName) {
        String plain = jobName.replaceAll("[^A-Za-z0-9]+", "-").replaceAll("^-|-$", "");
        byte[] bytes = jobName.getBytes(UTF_8);
        return (plain.isEmpty() ? "job" : plain.substring(0, Math.min(60, plain.length()))) + "-"
                + HexFormat.of().toHexDigits(Checksums.of(bytes, bytes.length));
    }

    /** The id of the newest checkpoint that was completed, though it may be damaged now, or 0. */
    long newest() {
        return checkpoints.descendingKeySet().stream()
                .filter(this::wasCompleted)
                .findFirst()
                .orElse(0L);
    }

    /** Of all checkpoints, complete or not, and of the job's last finish. */
    long highestId() {
        return Math.max(checkpoints.isEmpty() ? 0 : checkpoints.lastKey(), finished());
    }

    /** The id after which the job last finished, or 0. */
    long finished() {
        return finishes.isEmpty() ? 0 : finishes.lastKey();
    }

    /** The oldest of the newest {@code count} checkpoints, or 0 if there are fewer. */
    long oldestOf(int count) {
        return checkpoints.descendingKeySet().stream()
                .filter(id -> has(id, ManifestFormat.FILE_NAME))
                .skip(count - 1L)
                .findFirst()
                .orElse(0L);
    }

    private boolean wasCompleted(long id) {
        return has(id, ManifestFormat.FILE_NAME) || !(has(id, INCOMPLETE) || has(id, ""));
    }

    private boolean has(long id, String name) {
        return checkpoints.getOrDefault(id, List.of()).contains(CHECKPOINT + id + "/" + name);
    }

    /**
     * Deletes the checkpoints before {@code oldestKept}, those that were never completed, and the shared files that no other
     * needs. None may be pending.
     *
     * @param stillWritten whether those that were given up keep their marks, since their writers may add to them yet
     */
    void collect(long oldestKept, boolean stillWritten) throws IOException {
        List<Long> kept = new ArrayList<>();
        long newest = newest();
        for (var checkpoint : checkpoints.entrySet()) {
            long id = checkpoint.getKey();
            // An older one without a manifest is what a stalled writer has added, or a deletion that was cut off has
            // left.
            boolean keeps = id >= oldestKept && (id == newest || has(id, ManifestFormat.FILE_NAME));
            // Wherever this stops, what is left does not pass for a checkpoint.
            checkpoint
                    .getValue()
                    .sort(Comparator.comparing((String key) -> key.endsWith(INCOMPLETE))
                            .thenComparing(key -> !key.endsWith(ManifestFormat.FILE_NAME)));
            for (String key : checkpoint.getValue()) {
                if (key.endsWith(INCOMPLETE) ? keeps || !stillWritten : !keeps) {
                    folder.resolve(key).delete();
                }
            }
            if (keeps) {
                kept.add(id);
            }
        }
        delete(startingWith(SCRAP));
        for (List<String> older : finishes.headMap(finished()).values()) {
            delete(older);
        }
        collectShared(kept);
    }

    private void collectShared(List<Long> kept) throws IOException {
        Set<String> unneeded = new HashSet<>(startingWith(SHARED + "/"));
        for (int i = 0; i < kept.size() && !unneeded.isEmpty(); i++) {
            StoredCheckpoint checkpoint = StoredCheckpoint.in(folder.resolve(CHECKPOINT + kept.get(i)));
            for (FileEntry file : checkpoint.manifest().files()) {
                unneeded.remove(SHARED + "/" + file.storedName());
            }
        }
        delete(unneeded);
    }

    void deleteResults() throws IOException {
        delete(startingWith(RESULTS + "/"));
    }

    private List<String> startingWith(String prefix) {
        return keys.stream().filter(key -> key.startsWith(prefix)).toList();
    }

    private void delete(Iterable<String> unneeded) throws IOException {
        for (String key : unneeded) {
            folder.resolve(key).delete();
        }
    }
}
