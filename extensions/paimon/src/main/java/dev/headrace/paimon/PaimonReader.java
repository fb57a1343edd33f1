package dev.headrace.paimon;

import dev.headrace.datastream.lookup.LookupReader;
import dev.headrace.types.TypeInformation;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.paimon.Snapshot;
import org.apache.paimon.predicate.Predicate;
import org.apache.paimon.table.source.ScanMode;
import org.apache.paimon.utils.SnapshotManager;
import org.jspecify.annotations.Nullable;

/** Reads a snapshot, and then the commits after it. Its place in the change log is the last snapshot that it has read. */
final class PaimonReader<R> implements LookupReader<R> {
    // Beyond this, finding the keys' rows costs about as much as reading all.
    private static final int MOST_KEYS_READ_AGAIN = 10_000;
    private static final int MOST_OPENINGS = 10;

    private final Location location;
    private final TypeInformation<R> type;
    private final boolean newestPartitionOnly;
    private Location.Opened opened;
    private BoundTable<R> table;
    private SnapshotManager snapshots;
    // Null while the table has had no commit.
    private @Nullable Snapshot place;
    private BoundTable.Scope scope;
    // Null until there is a commit to follow.
    private @Nullable CommitChanges commits;

    PaimonReader(Location location, TypeInformation<R> type, boolean newestPartitionOnly) throws Exception {
        this.location = location;
        this.type = type;
        this.newestPartitionOnly = newestPartitionOnly;
        open();
    }

    private void open() throws Exception {
        opened = location.open();
        try {
            table = new BoundTable<>(opened.table(), type, newestPartitionOnly);
        } catch (IOException | RuntimeException e) {
            opened.close();
            throw e;
        }
        snapshots = table.table.snapshotManager();
        place = null;
        scope = table.scopeAt(null);
    }

    @Override
    public List<String> primaryKey() {
        return table.primaryKey();
    }

    @Override
    public void readAll(Rows<R> rows) throws Exception {
        List<String> announced = primaryKey();
        Snapshot latest = moveToLatest();
        if (!announced.equals(primaryKey())) {
            throw new IOException("Paimon table " + location + " got another primary key while it was being opened.");
        } else if (latest != null) {
            table.scan(latest, ScanMode.ALL, scope, null, row -> rows.put(table.rowOf(row)));
        }
    }

    @Override
    public void find(List<String> fields, List<Object> values, Rows<R> rows) throws Exception {
        Snapshot latest = moveToLatest();
        Predicate hint = table.anyOf(fields, List.of(values));
        if (latest != null && hint != null) {
            table.scan(latest, ScanMode.ALL, scope, hint, row -> rows.put(table.rowOf(row)));
        }
    }

    /**
     * Under an old schema, Paimon casts new files down to it, and a table that is gone looks like an empty one. The schema
     * is checked after the snapshot is read, so it is at least as new.
     */
    private @Nullable Snapshot moveToLatest() throws Exception {
        Snapshot latest = snapshots.latestSnapshot();
        for (int attempt = 1; table.isOutdated(); attempt++) {
            if (attempt > MOST_OPENINGS) {
                throw new IOException("The schema of Paimon table " + location + " does not stay as it was read.");
            }
            opened.close();
            open();
            latest = snapshots.latestSnapshot();
        }
        if (latest != null && !latest.equals(place)) {
            place = latest;
            scope = table.scopeAt(latest);
        }
        return latest;
    }

    @Override
    public boolean readChanges(Changes<R> changes) throws Exception {
        Snapshot latest = snapshots.latestSnapshot();
        Snapshot before = place;
        if (table.isOutdated()) {
            return false;
        } else if (latest == null || before == null) {
            return latest == null && before == null;
        }
        if (latest.equals(before)) {
            return true;
        }
        // Ids are used again after a rollback, and by a table that was dropped and made anew.
        if (!before.equals(snapshotOrNull(before.id()))
                || !table.scopeAt(latest).equals(scope)) {
            return false;
        }
        Map<List<Object>, List<Object>> changedKeys = new LinkedHashMap<>();
        if (commits == null) {
            commits = new CommitChanges(table, scope, before);
        }
        for (long id = before.id() + 1; id <= latest.id(); id++) {
            Snapshot commit = snapshotOrNull(id);
            if (commit == null || !follow(commit, commits.effectOfNext(commit), changes, changedKeys)) {
                return false;
            }
        }
        readAgain(changedKeys, latest, changes);
        place = latest;
        return true;
    }

    private @Nullable Snapshot snapshotOrNull(long id) {
        try {
            return snapshots.tryGetSnapshot(id);
        } catch (FileNotFoundException expired) {
            return null;
        }
    }

    private boolean follow(
            Snapshot commit, CommitChanges.Effect effect, Changes<R> changes, Map<List<Object>, List<Object>> keys)
            throws Exception {
        if (effect == CommitChanges.Effect.ROWS) {
            table.scan(commit, ScanMode.DELTA, scope, null, row -> {
                if (row.getRowKind().isAdd()) {
                    changes.put(table.rowOf(row));
                } else {
                    changes.delete(table.primaryKeyOf(row));
                }
            });
        } else if (effect == CommitChanges.Effect.KEYS) {
            if (keys.size() + commit.deltaRecordCount() > MOST_KEYS_READ_AGAIN) {
                return false;
            }
            table.scan(commit, ScanMode.DELTA, scope, null, row -> {
                List<Object> key = table.primaryKeyOf(row);
                keys.put(comparable(key), key);
            });
        }
        return effect != CommitChanges.Effect.UNKNOWN;
    }

    /** Hands over each key's merged row, or its deletion. */
    private void readAgain(Map<List<Object>, List<Object>> keys, Snapshot snapshot, Changes<R> changes)
            throws Exception {
        if (keys.isEmpty()) {
            return;
        }
        table.scan(snapshot, ScanMode.ALL, scope, table.anyOf(primaryKey(), List.copyOf(keys.values())), row -> {
            if (keys.remove(comparable(table.primaryKeyOf(row))) != null) {
                changes.put(table.rowOf(row));
            }
        });
        for (List<Object> gone : keys.values()) {
            changes.delete(gone);
        }
    }

    private static List<Object> comparable(List<Object> key) {
        return key.stream()
                .map(part -> part instanceof byte[] bytes ? ByteBuffer.wrap(bytes) : part)
                .toList();
    }

    @Override
    public void close() throws IOException {
        opened.close();
    }
}
