package dev.headrace.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headrace.datastream.connector.DeadLetter;
import dev.headrace.datastream.connector.ProcessingTimeService;
import dev.headrace.datastream.connector.SinkWriter;
import dev.headrace.datastream.connector.WriterInitContext;
import dev.headrace.serializers.binding.RecordBinding;
import dev.headrace.types.TypeInformation;
import java.io.IOException;
import java.lang.reflect.Array;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Gathers records into batches, in which the last record of a key stands for the earlier ones. It owns its table. */
final class UpsertWriter<T> implements SinkWriter<T> {
    private final TableWriter<T> table;
    private final RecordBinding<T> binding;
    private final int[] keyFields;
    private final int batchSize;
    private final long flushMillis;
    private final WriterInitContext surroundings;
    private final ProcessingTimeService clock;
    private final UnaryOperator<T> keep;
    private final Map<Object, T> batch = new LinkedHashMap<>();
    private boolean timerSet;

    UpsertWriter(
            TableWriter<T> table,
            int batchSize,
            Duration flushInterval,
            WriterInitContext context,
            TypeInformation<T> type) {
        this.table = table;
        this.batchSize = batchSize;
        surroundings = context;
        clock = context.getProcessingTimeService();
        keep = context.isObjectReuseEnabled() ? context.createSerializer(type)::copy : UnaryOperator.identity();
        flushMillis = flushInterval.toMillis();
        DescribedTable<T> described = table.plan().table();
        binding = described.binding();
        keyFields = table.plan().key().stream()
                .mapToInt(described.columns()::indexOf)
                .toArray();
    }

    @Override
    public void write(T given, Context context) throws IOException {
        T record = keep.apply(given);
        // A record that may become a dead letter must not displace an earlier one.
        Object place = (surroundings.hasDeadLetters() || table.plan().orderMatters()) ? new Object() : keyOf(record);
        // To the end, since keys such as 1.0 and 1.00 are equal only in the database, and the last must win.
        batch.remove(place);
        batch.put(place, record);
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

    private List<@Nullable Object> keyOf(T record) {
        List<@Nullable Object> key = new ArrayList<>(keyFields.length);
        for (int field : keyFields) {
            key.add(binding.get(record, field));
        }
        return key;
    }

    @Override
    public void flush(boolean endOfInput) throws IOException {
        if (!batch.isEmpty()) {
            table.write(new ArrayList<>(batch.values()), this::reject);
            batch.clear();
        }
    }

    private void reject(T record, Flaw flaw) throws IOException {
        StringJoiner line = new StringJoiner(",");
        for (int field = 0; field < binding.names().size(); field++) {
            Object value = binding.get(record, field);
            line.add(value == null ? "" : '"' + textOf(value).replace("\"", "\"\"") + '"');
        }
        String origin = "Table " + table.plan().table().name();
        surroundings.reject(new DeadLetter(origin, flaw.place(), line.toString().getBytes(UTF_8), flaw.cause()), null);
    }

    private static String textOf(@Nullable Object value) {
        if (value instanceof byte[] bytes) {
            return HexFormat.of().formatHex(bytes);
        } else if (value != null && value.getClass().isArray()) {
            return IntStream.range(0, Array.getLength(value))
                    .mapToObj(i -> textOf(Array.get(value, i)))
                    .toList()
                    .toString();
        }
        return String.valueOf(value);
    }

    @Override
    public void close() {
        table.close();
    }
}
