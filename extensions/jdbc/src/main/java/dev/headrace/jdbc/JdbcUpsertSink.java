package dev.headrace.jdbc;

import dev.headrace.datastream.connector.Sink;
import dev.headrace.datastream.connector.SinkWriter;
import dev.headrace.datastream.connector.WriterInitContext;
import dev.headrace.jdbc.column.Exactness;
import dev.headrace.serializers.binding.RecordBinding;
import dev.headrace.types.TypeInformation;
import java.io.IOException;
import java.time.Duration;
import java.util.List;

/**
 * Inserts each record as a row, or updates the row that has its key. A batch is one transaction, sent when it is full,
 * after the flush interval, at a checkpoint and at the end. Records that are replayed after a failure leave the same rows.
 * A record that the table would refuse or change goes to the sink's dead letters or, if the job reads none, stops it.
 *
 * <p>Records of one key keep their order only within a subtask, so key the stream by it. Instances are immutable.
 */
public final class JdbcUpsertSink<T> implements Sink<T> {
    private static final long serialVersionUID = 1L;

    private final JdbcDatabase database;
    private final String name;
    private final TypeInformation<T> type;
    private final List<String> key;
    private final int batchSize;
    private final Duration flushInterval;
    private final Exactness exactness;

    private JdbcUpsertSink(
            JdbcDatabase database,
            String name,
            TypeInformation<T> type,
            List<String> key,
            int batchSize,
            Duration flushInterval,
            Exactness exactness) {
        this.database = database;
        this.name = name;
        this.type = type;
        this.key = key;
        this.batchSize = batchSize;
        this.flushInterval = flushInterval;
        this.exactness = exactness;
    }

    /** The name is {@code table} or {@code schema.table}, without quotes. Columns are matched to fields by name. */
    public static <T> JdbcUpsertSink<T> into(JdbcDatabase database, String name, Class<T> type) {
        return into(database, name, TypeInformation.of(type));
    }

    public static <T> JdbcUpsertSink<T> into(JdbcDatabase database, String name, TypeInformation<T> type) {
        return new JdbcUpsertSink<>(
                database,
                name,
                DescribedTable.checked(type),
                List.of(),
                1_000,
                Duration.ofSeconds(1),
                Exactness.MICROSECONDS);
    }

    /** The fields of a unique constraint, in place of the table's primary key. */
    public JdbcUpsertSink<T> withKey(String... fields) {
        RecordBinding<T> binding = RecordBinding.of(type);
        for (String field : fields) {
            if (binding.fieldOf(field) < 0) {
                throw new IllegalArgumentException(
                        "There is no field " + field + " for the key; the fields are " + binding.names() + ".");
            }
        }
        return new JdbcUpsertSink<>(database, name, type, List.of(fields), batchSize, flushInterval, exactness);
    }

    /** The number of keys that fill a batch, in place of 1,000. */
    public JdbcUpsertSink<T> withBatchSize(int rows) {
        if (rows < 1) {
            throw new IllegalArgumentException("A batch needs at least one row, not " + rows + ".");
        }
        return new JdbcUpsertSink<>(database, name, type, key, rows, flushInterval, exactness);
    }

    /** The longest that a record waits for its batch to fill, in place of a second. */
    public JdbcUpsertSink<T> withFlushInterval(Duration interval) {
        if (interval.isNegative()) {
            throw new IllegalArgumentException("A flush interval must not be negative: " + interval + ".");
        }
        return new JdbcUpsertSink<>(database, name, type, key, batchSize, interval, exactness);
    }

    /** Lets the database round numbers and times to the digits that their columns keep. The key is never rounded. */
    public JdbcUpsertSink<T> withRounding() {
        return new JdbcUpsertSink<>(database, name, type, key, batchSize, flushInterval, Exactness.ROUNDED);
    }

    @Override
    public SinkWriter<T> createWriter(WriterInitContext context) throws IOException {
        TableWriter<T> table = new TableWriter<>(database, name, type, key, exactness);
        return new UpsertWriter<>(table, batchSize, flushInterval, context, type);
    }
}
