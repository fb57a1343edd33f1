package dev.headrace.paimon;

import dev.headrace.datastream.connector.BadInputException;
import dev.headrace.datastream.lookup.LookupReader;
import dev.headrace.serializers.binding.RecordBinding;
import dev.headrace.types.TypeInformation;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.paimon.Snapshot;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.manifest.ManifestEntry;
import org.apache.paimon.manifest.PartitionEntry;
import org.apache.paimon.predicate.Predicate;
import org.apache.paimon.predicate.PredicateBuilder;
import org.apache.paimon.reader.RecordReader;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.source.ReadBuilder;
import org.apache.paimon.table.source.ScanMode;
import org.apache.paimon.table.source.Split;
import org.apache.paimon.table.source.TableRead;
import org.apache.paimon.table.source.snapshot.SnapshotReader;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.RowType;
import org.apache.paimon.utils.InternalRowUtils;
import org.jspecify.annotations.Nullable;

/** A table with a column for each field of a type, and the scans of those columns. */
final class BoundTable<R> {
    // Each has rows come from, or be hidden by, something other than the table's own snapshots.
    private static final List<String> UNSUPPORTED_OPTIONS =
            List.of("query-auth.enabled", "scan.fallback-branch", "scan.primary-branch", "chain-table.enabled");

    final FileStoreTable table;
    private final RecordBinding<R> binding;
    private final boolean newestPartitionOnly;
    // For each field, its column in the table. Scans give the columns in this order.
    private final int[] columns;
    private final Function<InternalRow, R> rows;
    private final List<String> primaryKey = new ArrayList<>();
    private final List<Function<InternalRow, @Nullable Object>> keyParts = new ArrayList<>();

    BoundTable(FileStoreTable table, TypeInformation<R> type, boolean newestPartitionOnly) throws BadInputException {
        this.table = table;
        this.newestPartitionOnly = newestPartitionOnly;
        binding = RecordBinding.of(type);
        try {
            checkOptions();
            columns = binding.columnsIn(table.rowType().getFieldNames());
            RowType scanned = table.rowType().project(columns);
            rows = Conversions.rows(scanned, IntStream.range(0, columns.length).toArray(), binding);
            bindPrimaryKey(scanned);
        } catch (IllegalArgumentException e) {
            throw refusal(e);
        }
    }

    private void checkOptions() {
        for (String option : UNSUPPORTED_OPTIONS) {
            if (!table.options().getOrDefault(option, "false").equalsIgnoreCase("false")) {
                throw new IllegalArgumentException("a lookup join does not support the option " + option);
            }
        }
        if (newestPartitionOnly && table.partitionKeys().isEmpty()) {
            throw new IllegalArgumentException("it has no partitions, so remove newestPartitionOnly()");
        }
    }

    private void bindPrimaryKey(RowType scanned) {
        for (String column : table.primaryKeys()) {
            // The same in all rows, so the others are unique without it.
            if (newestPartitionOnly && column.equals(table.partitionKeys().get(0))) {
                continue;
            }
            int field = binding.fieldOf(column);
            if (field < 0) {
                throw new IllegalArgumentException(
                        "changes are followed by primary key, so add a field for its column " + column);
            }
            primaryKey.add(binding.names().get(field));
            keyParts.add(Conversions.field(scanned, field, binding.typeAt(field)));
        }
    }

    private BadInputException refusal(IllegalArgumentException cause) {
        return new BadInputException("Paimon table " + table.name() + ": " + cause.getMessage() + ".", cause);
    }

    List<String> primaryKey() {
        return primaryKey;
    }

    List<Object> primaryKeyOf(InternalRow row) {
        List<Object> values = new ArrayList<>(keyParts.size());
        for (Function<InternalRow, @Nullable Object> part : keyParts) {
            values.add(part.apply(row));
        }
        return values;
    }

    R rowOf(InternalRow row) throws BadInputException {
        try {
            return rows.apply(row);
        } catch (IllegalArgumentException e) {
            throw refusal(e);
        }
    }

    /** The rows that count in this snapshot. */
    Scope scopeAt(@Nullable Snapshot snapshot) {
        if (!newestPartitionOnly) {
            return new Scope(null);
        }
        int column = table.rowType().getFieldIndex(table.partitionKeys().get(0));
        DataType type = table.rowType().getTypeAt(column);
        Object newest = null;
        List<PartitionEntry> partitions =
                snapshot == null ? List.of() : planner(snapshot).partitionEntries();
        for (PartitionEntry partition : partitions) {
            Object value = InternalRowUtils.get(partition.partition(), 0, type);
            if (value != null
                    && partition.fileCount() > 0
                    && (newest == null || InternalRowUtils.compare(value, newest, type.getTypeRoot()) > 0)) {
                newest = value;
            }
        }
        PredicateBuilder predicates = new PredicateBuilder(table.rowType());
        return new Scope(newest == null ? predicates.isNull(column) : predicates.equal(column, newest));
    }

    /** Some partitions, or all if the predicate is null. */
    record Scope(@Nullable Predicate partitions) {}

    /** Narrows a scan to files that may have one of the keys, which consist of these fields. Null if no row can. */
    @Nullable
    Predicate anyOf(List<String> fields, List<List<Object>> keys) {
        PredicateBuilder predicates = new PredicateBuilder(table.rowType());
        List<Predicate> conditions = new ArrayList<>();
        for (String field : fields) {
            if (binding.fieldOf(field) < 0) {
                throw new IllegalArgumentException(
                        "Paimon cannot be searched by the nested field " + field + "; give the join a full cache.");
            }
            int column = columns[binding.fieldOf(field)];
            List<Object> literals = new ArrayList<>();
            for (List<Object> key : keys) {
                Object literal = Conversions.literal(table.rowType().getTypeAt(column), key.get(conditions.size()));
                if (literal != null) {
                    literals.add(literal);
                }
            }
            if (literals.isEmpty()) {
                return null;
            }
            conditions.add(predicates.in(column, literals.stream().distinct().toList()));
        }
        return PredicateBuilder.and(conditions);
    }

    /** A hint only skips what cannot match, so the caller checks the rows itself. Each is valid until the next. */
    void scan(
            Snapshot snapshot, ScanMode mode, Scope scope, @Nullable Predicate hint, LookupReader.Rows<InternalRow> out)
            throws Exception {
        SnapshotReader planner = planner(snapshot).withMode(mode).dropStats();
        ReadBuilder reading = table.newReadBuilder().withProjection(columns);
        Predicate filter = PredicateBuilder.andNullable(scope.partitions(), hint);
        if (filter != null) {
            planner = planner.withFilter(filter);
        }
        TableRead read = (hint == null ? reading : reading.withFilter(hint)).newRead();
        for (Split split : planner.read().splits()) {
            try (RecordReader<InternalRow> reader = read.createReader(split)) {
                for (var batch = reader.readBatch(); batch != null; batch = reader.readBatch()) {
                    for (InternalRow row = batch.next(); row != null; row = batch.next()) {
                        out.put(row);
                    }
                    batch.releaseBatch();
                }
            }
        }
    }

    /** The snapshot's files or, for {@link ScanMode#DELTA}, those that its commit has added and removed. */
    List<ManifestEntry> files(Snapshot snapshot, ScanMode mode, Scope scope) {
        SnapshotReader planner = planner(snapshot).withMode(mode).dropStats();
        List<ManifestEntry> files = new ArrayList<>();
        (scope.partitions() == null ? planner : planner.withFilter(scope.partitions()))
                .readFileIterator()
                .forEachRemaining(files::add);
        return files;
    }

    /** Whether the table has been altered, made anew, moved or dropped since it was bound. */
    boolean isOutdated() {
        // Not the schemas' own equality, since a table's options may differ from the stored ones.
        return table.schemaManager()
                .latest()
                .filter(latest -> latest.id() == table.schema().id()
                        && latest.timeMillis() == table.schema().timeMillis())
                .isEmpty();
    }

    private SnapshotReader planner(Snapshot snapshot) {
        SnapshotReader planner = table.newSnapshotReader().withSnapshot(snapshot);
        return table.primaryKeys().isEmpty() ? planner : planner.onlyReadRealBuckets();
    }
}
