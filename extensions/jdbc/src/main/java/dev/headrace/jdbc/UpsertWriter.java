package dev.headrace.jdbc;

import dev.headrace.datastream.connector.BadInputException;
import dev.headrace.datastream.connector.ProcessingTimeService;
import dev.headrace.datastream.connector.SinkWriter;
import dev.headrace.datastream.connector.WriterInitContext;
import dev.headrace.types.TypeInformation;
import java.io.IOException;
import java.sql.PreparedStatement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Holds the last record of each key, and writes them in one transaction. It owns its session. */
final class UpsertWriter<T> implements SinkWriter<T> {
    private final Session session;
    private final DescribedTable<T> table;
    private final List<Integer> keyFields;
    private final Upsert upsert;
    private final int batchSize;
    private final long flushMillis;
    private final ProcessingTimeService clock;
    private final UnaryOperator<T> keep;
    private final Map<List<Object>, T> batch = new LinkedHashMap<>();
    private boolean timerSet;

    UpsertWriter(
            Session session,
            DescribedTable<T> table,
            List<String> key,
            int batchSize,
            Duration flushInterval,
            WriterInitContext context,
            TypeInformation<T> type) {
        this.session = session;
        this.table = table;
        this.batchSize = batchSize;
        clock = context.getProcessingTimeService();
        keep = context.isObjectReuseEnabled() ? context.createSerializer(type)::copy : UnaryOperator.identity();
        flushMillis = flushInterval.toMillis();
        keyFields = key.stream().map(table.binding()::fieldOf).toList();
        upsert = Upsert.of(table, keyFields);
    }

    @Override
    public void write(T given, Context context) throws IOException {
        T record = keep.apply(given);
        List<Object> key = keyOf(record);
        // To the end, since the database may take keys for equal that are not equal here, and the last must win.
        batch.remove(key);
        batch.put(key, record);
        if (batch.size() >= batchSize) {
            flush(false);
        } else if (!timerSet) {
            timerSet = true;
            var unused = clock.registerTimer(clock.getCurrentProcessingTime() + flushMillis, time -> {
                timerSet = false;
                flush(false);
            });
        }
    }

    private List<Object> keyOf(T record) throws BadInputException {
        List<Object> key = new ArrayList<>(keyFields.size());
        for (int field : keyFields) {
            Object part = table.binding().get(record, field);
            if (part == null) {
                throw new BadInputException("Table %s: a record's key field %s is null, so it has no row to update."
                        .formatted(table.name(), table.binding().names().get(field)));
            }
            key.add(part);
        }
        return key;
    }

    @Override
    public void flush(boolean endOfInput) throws IOException {
        if (batch.isEmpty()) {
            return;
        }
        session.call(connection -> {
            connection.setAutoCommit(false);
            PreparedStatement statement = session.prepared(upsert.sql());
            for (T record : batch.values()) {
                int parameter = 1;
                for (int field : upsert.parameters()) {
                    table.codecs()
                            .get(field)
                            .bind(statement, parameter++, table.binding().get(record, field));
                }
                statement.addBatch();
            }
            int[] counts = statement.executeBatch();
            connection.commit();
            return counts;
        });
        batch.clear();
    }

    @Override
    public void close() {
        session.close();
    }
}
