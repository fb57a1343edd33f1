package dev.headrace.paimon;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.paimon.CoreOptions;
import org.apache.paimon.Snapshot;
import org.apache.paimon.deletionvectors.DeletionVectorsIndexFile;
import org.apache.paimon.manifest.FileKind;
import org.apache.paimon.manifest.IndexManifestEntry;
import org.apache.paimon.manifest.ManifestEntry;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.source.ScanMode;
import org.jspecify.annotations.Nullable;

/** What commits mean for a copy of the table. It asks for no changelog producer, which most tables lack. */
final class CommitChanges {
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

    private final BoundTable<?> bound;
    private final BoundTable.Scope scope;
    private final FileStoreTable table;
    private final CoreOptions options;
    // Null for a table without a primary key.
    private final @Nullable FileOrder order;
    private Snapshot before;

    /** For the commits that follow this snapshot. */
    CommitChanges(BoundTable<?> bound, BoundTable.Scope scope, Snapshot start) {
        this.bound = bound;
        this.scope = scope;
        table = bound.table;
        options = table.coreOptions();
        order = table.primaryKeys().isEmpty() ? null : new FileOrder(table, bound.files(start, ScanMode.ALL, scope));
        before = start;
    }

    /** Takes each commit in turn, until one's effect is unknown. */
    Effect effectOfNext(Snapshot commit) {
        Effect effect = commit.schemaId() > table.schema().id()
                ? Effect.UNKNOWN
                : switch (commit.commitKind()) {
                    case ANALYZE -> Effect.NONE;
                    case OVERWRITE -> Effect.UNKNOWN;
                    case APPEND -> appended(commit);
                    case COMPACT -> compacted(commit);
                };
        before = commit;
        return effect;
    }

    private Effect appended(Snapshot commit) {
        List<ManifestEntry> files = bound.files(commit, ScanMode.DELTA, scope);
        // Up to Paimon 1.2, a DELETE or UPDATE that rewrites files or marks their rows is committed as an APPEND.
        if (!FileOrder.ofKind(FileKind.DELETE, files).isEmpty()
                || marksRowsDeleted(commit)
                || options.dataEvolutionEnabled()) {
            return Effect.UNKNOWN;
        } else if (order == null) {
            return Effect.ROWS;
        } else if (!order.append(files)) {
            return Effect.UNKNOWN;
        }
        // A row that changes its partition is a delete and an insert, in files without an order between them.
        boolean lastWins = options.mergeEngine() == CoreOptions.MergeEngine.DEDUPLICATE
                && options.sequenceField().isEmpty()
                && table.primaryKeys().containsAll(table.partitionKeys());
        return lastWins && !isPostponed() ? Effect.ROWS : Effect.KEYS;
    }

    private Effect compacted(Snapshot commit) {
        boolean same = order == null
                ? commit.totalRecordCount() == before.totalRecordCount()
                        && !marksRowsDeleted(commit)
                        && !options.dataEvolutionEnabled()
                // With a postponed bucket, rows appear when they are compacted. Expired records vanish then.
                : !isPostponed()
                        && !table.options().containsKey(CoreOptions.RECORD_LEVEL_EXPIRE_TIME.key())
                        && order.compact(bound.files(commit, ScanMode.DELTA, scope));
        return same ? Effect.NONE : Effect.UNKNOWN;
    }

    private boolean isPostponed() {
        return "-2".equals(table.options().get(CoreOptions.BUCKET.key()));
    }

    private boolean marksRowsDeleted(Snapshot commit) {
        return options.deletionVectorsEnabled()
                && !Objects.equals(before.indexManifest(), commit.indexManifest())
                && !deletionVectorsOf(before).equals(deletionVectorsOf(commit));
    }

    private Set<IndexManifestEntry> deletionVectorsOf(Snapshot snapshot) {
        return Set.copyOf(
                table.store().newIndexFileHandler().scan(snapshot, DeletionVectorsIndexFile.DELETION_VECTORS_INDEX));
    }
}
