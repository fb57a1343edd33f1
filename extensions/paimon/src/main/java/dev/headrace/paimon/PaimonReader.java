package dev.headrace.paimon;

import dev.headrace.datastream.lookup.LookupReader;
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

    private final Location.Opened opened;
    private final BoundTable<R> table;
    private final SnapshotManager snapshots;
    // Null while the table has had no commit.
    private @Nullable Snapshot place;
    private BoundTable.Scope scope;

    PaimonReader(Location.Opened opened, BoundTable<R> table) {
        this.opened = opened;
        this.table = table;
        snapshots = table.table.snapshotManager();
        scope = table.scopeAt(null);
    }

    @Override
    public List<String> primaryKey() {
        return table.primaryKey();
    }

    @Override
    public void readAll(Rows<R> rows) throws Exception {
        readLatest(null, rows);
    }

    @Override
    public void find(List<String> fields, List<Object> values, Rows<R> rows) throws Exception {
        Predicate hint = table.anyOf(fields, List.of(values));
        if (hint != null) {
            readLatest(hint, rows);
        }
    }

    private void readLatest(@Nullable Predicate hint, Rows<R> rows) throws Exception {
        Snapshot latest = snapshots.latestSnapshot();
        if (latest == null) {
            return;
        }
        if (!latest.equals(place)) {
            place = latest;
            scope = table.scopeAt(latest);
        }
        table.scan(latest, ScanMode.ALL, scope, hint, row -> rows.put(table.rowOf(row)));
    }

    @Override
    public boolean readChanges(Changes<R> changes) throws Exception {
        Snapshot latest = snapshots.latestSnapshot();
        Snapshot before = place;
        if (latest == null || before == null) {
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
        while (before.id() < latest.id()) {
            Snapshot commit = snapshotOrNull(before.id() + 1);
            if (commit == null || !follow(before, commit, changes, changedKeys)) {
                return false;
            }
            before = commit;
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

    private boolean follow(Snapshot before, Snapshot commit, Changes<R> changes, Map<List<Object>, List<Object>> keys)
            throws Exception {
        Commits.Effect effect = Commits.effectOf(table.table, before, commit);
        if (effect == Commits.Effect.ROWS) {
            table.scan(commit, ScanMode.DELTA, scope, null, row -> {
                if (row.getRowKind().isAdd()) {
                    changes.put(table.rowOf(row));
                } else {
                    changes.delete(table.primaryKeyOf(row));
                }
            });
        } else if (effect == Commits.Effect.KEYS) {
            if (keys.size() + commit.deltaRecordCount() > MOST_KEYS_READ_AGAIN) {
                return false;
            }
            table.scan(commit, ScanMode.DELTA, scope, null, row -> {
                List<Object> key = table.primaryKeyOf(row);
                keys.put(comparable(key), key);
            });
        }
        return effect != Commits.Effect.UNKNOWN;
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
