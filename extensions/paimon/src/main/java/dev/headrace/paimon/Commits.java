package dev.headrace.paimon;

import java.util.Map;
import java.util.Objects;
import org.apache.paimon.CoreOptions;
import org.apache.paimon.Snapshot;
import org.apache.paimon.table.FileStoreTable;

/** What a commit means for a copy of the table. It asks for no changelog producer, which most tables lack. */
final class Commits {
    enum Effect {
        /** The rows are as they were. */
        NONE,
        /** The commit's new files hold whole rows and deletes, in order. */
        ROWS,
        /** Its new files say which keys have changed, but their rows are only known once merged with older ones. */
        KEYS,
        /** Anything may have changed. */
        UNKNOWN
    }

    private Commits() {}

    static Effect effectOf(FileStoreTable table, Snapshot before, Snapshot commit) {
        if (commit.schemaId() > table.schema().id()) {
            return Effect.UNKNOWN;
        }
        return switch (commit.commitKind()) {
            case ANALYZE -> Effect.NONE;
            case OVERWRITE -> Effect.UNKNOWN;
            case APPEND, COMPACT ->
                table.primaryKeys().isEmpty() ? withoutKey(table, before, commit) : withKey(table, commit);
        };
    }

    /** Such a table loses rows through deletion vectors or rewritten files, and updates them by data evolution. */
    private static Effect withoutKey(FileStoreTable table, Snapshot before, Snapshot commit) {
        CoreOptions options = table.coreOptions();
        if (options.dataEvolutionEnabled()
                || (options.deletionVectorsEnabled()
                        && !Objects.equals(before.indexManifest(), commit.indexManifest()))) {
            return Effect.UNKNOWN;
        }
        if (commit.commitKind() == Snapshot.CommitKind.APPEND) {
            return Effect.ROWS;
        }
        return commit.totalRecordCount() == before.totalRecordCount() ? Effect.NONE : Effect.UNKNOWN;
    }

    private static Effect withKey(FileStoreTable table, Snapshot commit) {
        CoreOptions options = table.coreOptions();
        Map<String, String> raw = table.options();
        // With a postponed bucket, rows appear when they are compacted. Expired records vanish then.
        boolean postponed = "-2".equals(raw.get(CoreOptions.BUCKET.key()));
        if (commit.commitKind() == Snapshot.CommitKind.COMPACT) {
            return postponed || raw.containsKey(CoreOptions.RECORD_LEVEL_EXPIRE_TIME.key())
                    ? Effect.UNKNOWN
                    : Effect.NONE;
        }
        // A row that changes its partition is a delete and an insert, in files without an order between them.
        boolean lastWins = options.mergeEngine() == CoreOptions.MergeEngine.DEDUPLICATE
                && options.sequenceField().isEmpty()
                && table.primaryKeys().containsAll(table.partitionKeys());
        return lastWins && !postponed ? Effect.ROWS : Effect.KEYS;
    }
}
