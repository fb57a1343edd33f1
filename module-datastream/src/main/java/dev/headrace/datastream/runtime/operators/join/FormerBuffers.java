package dev.headrace.datastream.runtime.operators.join;

import dev.headrace.datastream.spi.state.Layouts;
import dev.headrace.datastream.spi.state.StateLayout;
import dev.headrace.datastream.spi.state.StateShape;
import dev.headrace.datastream.spi.state.StateTables;
import dev.headrace.datastream.spi.state.TimeSortedTable;
import dev.headrace.types.TypeInformation;
import java.util.List;

/** Version 1 of the state format kept all of a key's records as one value. */
record FormerBuffers(List<Layouts.Timed<Object>> left, List<Layouts.Timed<Object>> right) {
    private static final StateLayout<FormerBuffers> LAYOUT = Layouts.former("join-buffers-1", (parts, source) -> {
        // When the key was next to be trimmed.
        source.skipBytesToRead(Long.BYTES);
        return new FormerBuffers(Layouts.readSeries(parts.get(0), source), Layouts.readSeries(parts.get(1), source));
    });

    static <K> void migrate(StateTables state, TypeInformation<K> keyType, Waiting<K, ?> left, Waiting<K, ?> right) {
        StateShape shape = StateShape.of(LAYOUT, left.shape, right.shape);
        state.<K, FormerBuffers>migrate("buffers", keyType, shape, (key, buffers) -> {
            addAll(key, buffers.left, left.records);
            addAll(key, buffers.right, right.records);
        });
    }

    @SuppressWarnings("unchecked")
    private static <K, T> void addAll(K key, List<Layouts.Timed<Object>> series, TimeSortedTable<K, T> records) {
        records.seek(key);
        series.forEach(record -> records.add(record.time(), (T) record.value()));
    }
}
